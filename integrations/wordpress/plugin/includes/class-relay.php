<?php
/** Passes one reply from the agent to the visitor as it arrives. */

namespace AgentUiElements;

defined( 'ABSPATH' ) || exit;

final class Relay {
	private const TIMEOUT_SECONDS = 300;
	private const MAX_REPLY_BYTES = 32 * MB_IN_BYTES;
	/** Room for an error page, since a transfer that is cut short gives no headers. */
	private const MAX_ERROR_BYTES = 64 * KB_IN_BYTES;
	/** Nothing that a browser would run as a page of this site. */
	private const TYPES = '~^(text/(event-stream|plain)|application/(json|x-ndjson))\s*(;|$)~i';

	public int $status       = 0;
	public bool $has_started = false;
	/** The seconds that the agent asked to be left alone for, or 0. */
	public int $retry_after = 0;

	/** The key, as written and as JSON spells it. */
	private array $secrets;
	private string $held  = '';
	private string $error = '';
	private int $bytes    = 0;

	public function __construct( string $key ) {
		$spellings     = array( $key, substr( wp_json_encode( $key ), 1, -1 ), rawurlencode( $key ) );
		// A stand-in such as "none" is no secret, and hiding it would spoil ordinary text.
		$this->secrets = strlen( $key ) < 8 ? array() : array_unique( $spellings );
	}

	/** Gives what went wrong, for the administrator, or the empty string. */
	public function forward( string $url, array $headers, string $body ): string {
		if ( ! function_exists( 'curl_exec' ) ) {
			return __( 'PHP’s cURL extension is missing.', 'agent-ui-elements' );
		}
		// Otherwise PHP would stop at the next write, and leave the agent's connection to chance.
		ignore_user_abort( true );
		if ( function_exists( 'set_time_limit' ) ) {
			set_time_limit( self::TIMEOUT_SECONDS + 10 );
		}
		// A PHP session that another plugin opened would lock the visitor's other pages until the reply ends.
		if ( function_exists( 'session_write_close' ) ) {
			session_write_close();
		}
		// The HTTP API brings the site's certificates, outgoing proxy and block list, but it buffers unless cURL is told otherwise.
		$attach = fn( $curl, array $options ) => isset( $options['agent_ui_relay'] ) && $this->attach( $curl );
		add_action( 'http_api_curl', $attach, PHP_INT_MAX, 2 );
		$options  = array( 'headers' => $headers, 'body' => $body, 'redirection' => 0, 'timeout' => self::TIMEOUT_SECONDS, 'agent_ui_relay' => true );
		$response = wp_remote_post( $url, $options );
		remove_action( 'http_api_curl', $attach, PHP_INT_MAX );

		$this->status      = $this->status ?: (int) wp_remote_retrieve_response_code( $response );
		$this->retry_after = self::pause_in( $response );
		if ( ! $this->has_started && ! $this->error && $this->is_success() ) {
			// A receipt for an approval may have no body.
			status_header( $this->status );
			$this->has_started = true;
		}
		echo $this->held;
		if ( ! $this->has_started && $this->status ) {
			return trim( "HTTP $this->status " . mb_substr( wp_check_invalid_utf8( $this->hide( $this->error ), true ), 0, 300 ) );
		}
		return is_wp_error( $response ) && ! connection_aborted() ? $this->hide( $response->get_error_message() ) : '';
	}

	/** `Retry-After` is seconds or a date. A date goes by the agent's clock, where the reply tells that. */
	private static function pause_in( $response ): int {
		$header = fn( string $name ): string => trim( current( (array) wp_remote_retrieve_header( $response, $name ) ) );
		$value  = $header( 'retry-after' );
		$pause  = is_numeric( $value ) ? ceil( (float) $value ) : (int) strtotime( $value ) - ( strtotime( $header( 'date' ) ) ?: time() );
		return (int) max( 0, min( $pause, DAY_IN_SECONDS ) );
	}

	private function attach( $curl ): bool {
		// The HTTP API sends a request again if the writer refuses data, so only the progress function ends a transfer.
		$is_over = fn(): int => (int) ( connection_aborted() || $this->bytes > self::MAX_REPLY_BYTES || strlen( $this->error ) > self::MAX_ERROR_BYTES );
		return curl_setopt_array(
			$curl,
			array(
				CURLOPT_FOLLOWLOCATION   => false,
				CURLOPT_CONNECTTIMEOUT   => 10,
				CURLOPT_ENCODING         => 'identity',
				CURLOPT_NOPROGRESS       => false,
				CURLOPT_PROGRESSFUNCTION => $is_over,
				CURLOPT_WRITEFUNCTION    => fn( $handle, string $chunk ): int => $this->receive( $handle, $chunk ),
			)
		);
	}

	private function is_success(): bool {
		return $this->status >= 200 && $this->status < 300;
	}

	private function receive( $curl, string $chunk ): int {
		$this->bytes += strlen( $chunk );
		$this->status = curl_getinfo( $curl, CURLINFO_RESPONSE_CODE );
		if ( ! $this->has_started && $this->is_success() && preg_match( self::TYPES, curl_getinfo( $curl, CURLINFO_CONTENT_TYPE ) ?: 'text/plain', $type ) ) {
			$this->start( $type[1] );
		}
		if ( $this->has_started ) {
			$this->write( $chunk );
		} else {
			$this->error .= $chunk;
		}
		return strlen( $chunk );
	}

	/** Turns off each buffer between here and the visitor that PHP can reach. */
	private function start( string $type ): void {
		$this->has_started = true;
		ini_set( 'zlib.output_compression', '0' );
		if ( function_exists( 'apache_setenv' ) ) {
			apache_setenv( 'no-gzip', '1' );
		}
		for ( $levels = ob_get_level(); $levels > 0; $levels-- ) {
			ob_end_clean();
		}
		header( "Content-Type: $type; charset=utf-8" );
		header( 'Cache-Control: no-store, no-transform' );
		header( 'X-Accel-Buffering: no' );
	}

	/** Holds back only an ending that could be the start of the key. */
	private function write( string $chunk ): void {
		$text = $this->hide( $this->held . $chunk );
		$safe = strlen( $text );
		foreach ( $this->secrets as $secret ) {
			for ( $at = max( 0, strlen( $text ) - strlen( $secret ) + 1 ); $at < $safe; $at++ ) {
				if ( 0 === strpos( $secret, substr( $text, $at ) ) ) {
					$safe = $at;
				}
			}
		}
		$this->held = (string) substr( $text, $safe );
		echo substr( $text, 0, $safe );
		flush();
	}

	private function hide( string $text ): string {
		return str_replace( $this->secrets, '[hidden]', $text );
	}
}
