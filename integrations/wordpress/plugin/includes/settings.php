<?php
/** What an administrator can set, and the present values. */

namespace AgentUiElements;

defined( 'ABSPATH' ) || exit;

/** One array, because /wp-admin/options.php prints any option that is a plain string, and the key is in here. */
const OPTION = 'agent_ui_settings';
const PAGE   = 'agent-ui-elements';

const DEFAULTS = array(
	'url'          => '',
	'protocol'     => 'ag-ui',
	'greeting'     => '',
	'suggestions'  => '',
	'theme'        => '',
	'attachments'  => false,
	'launcher'     => false,
	'heading'      => '',
	'position'     => 'right',
	'color'        => '',
	'idle_minutes' => 30,
	'proxy'        => false,
	'key'          => '',
	'model'        => '',
	'instructions' => '',
	'max_tokens'   => 1024,
	'max_kb'       => 256,
	'per_minute'   => 10,
	'per_day'      => 1000,
	'day_share'    => 10,
);

function settings(): array {
	return array_merge( DEFAULTS, (array) get_option( OPTION, array() ) );
}

/** The URL directs requests from inside the server's network, which a network does not trust its sites' administrators with. */
function capability(): string {
	return is_multisite() ? 'manage_network_options' : 'manage_options';
}

function themes(): array {
	return array(
		''      => __( 'As the page', 'agent-ui-elements' ),
		'light' => __( 'Light', 'agent-ui-elements' ),
		'dark'  => __( 'Dark', 'agent-ui-elements' ),
		'auto'  => __( 'As the visitor’s device', 'agent-ui-elements' ),
	);
}

function field( string $type, string $label, string $help = '', array $choices = array() ): array {
	return compact( 'type', 'label', 'help', 'choices' );
}

/** The settings page: each section has a title, an introduction and fields. */
function sections(): array {
	$protocols = array(
		'ag-ui'            => 'AG-UI',
		'ai-sdk'           => 'AI SDK',
		'ai-sdk-v4'        => 'AI SDK 4',
		'openai-chat'      => 'OpenAI Chat Completions',
		'openai-responses' => 'OpenAI Responses',
		'anthropic'        => 'Anthropic Messages',
		'agent-runtime'    => 'agent-runtime',
	);
	$positions = array(
		'right'     => __( 'Bottom right', 'agent-ui-elements' ),
		'left'      => __( 'Bottom left', 'agent-ui-elements' ),
		'top-right' => __( 'Top right', 'agent-ui-elements' ),
		'top-left'  => __( 'Top left', 'agent-ui-elements' ),
	);
	return array(
		array(
			__( 'Agent', 'agent-ui-elements' ),
			__( 'Every chat on this site talks to this agent. Add one with the block “Agent chat”, the shortcode [agent_chat] or the launcher.', 'agent-ui-elements' ),
			array(
				'url'         => field( 'url', __( 'Agent URL', 'agent-ui-elements' ), __( 'Without the proxy, visitors see this address and their browsers call it.', 'agent-ui-elements' ) ),
				'protocol'    => field( 'select', __( 'Protocol', 'agent-ui-elements' ), '', $protocols ),
				'greeting'    => field( 'text', __( 'Greeting', 'agent-ui-elements' ) ),
				'suggestions' => field( 'textarea', __( 'Suggestions', 'agent-ui-elements' ), __( 'Up to four, one on each line.', 'agent-ui-elements' ) ),
				'theme'       => field( 'select', __( 'Color scheme', 'agent-ui-elements' ), '', themes() ),
				'attachments' => field( 'checkbox', __( 'Attachments', 'agent-ui-elements' ), __( 'Offer visitors a way to attach files', 'agent-ui-elements' ) ),
			),
		),
		array(
			__( 'Launcher', 'agent-ui-elements' ),
			__( 'A floating button that opens the chat. The conversation follows the visitor from page to page.', 'agent-ui-elements' ),
			array(
				'launcher'     => field( 'checkbox', __( 'Launcher', 'agent-ui-elements' ), __( 'Show it on every page', 'agent-ui-elements' ) ),
				'heading'      => field( 'text', __( 'Heading', 'agent-ui-elements' ) ),
				'position'     => field( 'select', __( 'Position', 'agent-ui-elements' ), '', $positions ),
				'color'        => field( 'color', __( 'Color', 'agent-ui-elements' ), __( 'A hex color such as #0f766e. Text on it turns black or white.', 'agent-ui-elements' ) ),
				'idle_minutes' => field( 'number', __( 'Idle minutes', 'agent-ui-elements' ), __( 'After this long without use, the conversation is deleted from the visitor’s tab.', 'agent-ui-elements' ) ),
			),
		),
		array(
			__( 'Proxy', 'agent-ui-elements' ),
			__( 'The proxy keeps the agent’s URL and key on this server. The settings below apply only through it, and visitors cannot change them.', 'agent-ui-elements' ),
			array(
				'proxy'        => field( 'checkbox', __( 'Proxy', 'agent-ui-elements' ), __( 'Send requests through this site', 'agent-ui-elements' ) ),
				'key'          => field( 'secret', __( 'API key', 'agent-ui-elements' ) ),
				'model'        => field( 'text', __( 'Model', 'agent-ui-elements' ) ),
				'instructions' => field( 'textarea', __( 'Instructions', 'agent-ui-elements' ), __( 'The system prompt. An agent may repeat it, so put no secret here.', 'agent-ui-elements' ) ),
				'max_tokens'   => field( 'number', __( 'Tokens per answer', 'agent-ui-elements' ) ),
				'max_kb'       => field( 'number', __( 'Request size in KB', 'agent-ui-elements' ), __( 'Each request holds the whole conversation, with its attachments.', 'agent-ui-elements' ) ),
				'per_minute'   => field( 'number', __( 'Requests per minute', 'agent-ui-elements' ), __( 'For each visitor.', 'agent-ui-elements' ) ),
				'per_day'      => field( 'number', __( 'Requests per day', 'agent-ui-elements' ), __( 'For the whole site. This bounds what the chat can cost.', 'agent-ui-elements' ) ),
				'day_share'    => field( 'number', __( 'Percent for one visitor', 'agent-ui-elements' ), __( 'How much of the day’s requests one address may use, so that some are left for others.', 'agent-ui-elements' ) ),
			),
		),
	);
}
