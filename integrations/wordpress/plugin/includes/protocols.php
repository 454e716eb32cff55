<?php
/** Builds the agent's request anew: the conversation from the visitor, and everything else from the settings. */

namespace AgentUiElements;

defined( 'ABSPATH' ) || exit;

function agent_headers( string $protocol, string $key ): array {
	$headers = array( 'Content-Type' => 'application/json', 'Accept' => 'ai-sdk-v4' === $protocol ? 'text/plain' : 'text/event-stream' );
	if ( 'anthropic' === $protocol ) {
		// Compatible servers differ in where they look for the key.
		$headers += array_filter( array( 'anthropic-version' => '{{anthropic-version}}', 'x-api-key' => $key ) );
	}
	return '' === $key ? $headers : $headers + array( 'Authorization' => "Bearer $key" );
}

/** Null if the request holds nothing for the agent. */
function agent_body( object $request, array $settings ): ?array {
	$build = __NAMESPACE__ . '\\' . strtr( $settings['protocol'], '-', '_' ) . '_body';
	$body  = $build( $request, $settings['model'] ?: null, $settings['instructions'] ?: null, $settings['max_tokens'] );
	return $body ? present( $body ) : null;
}

function with_system( ?array $body, ?string $instructions, array $fields = array() ): ?array {
	if ( $body && $instructions ) {
		array_unshift( $body['messages'], $fields + array( 'role' => 'system', 'content' => $instructions ) );
	}
	return $body;
}

function with_fixed( ?array $body, array $fixed ): ?array {
	return $body ? $fixed + $body : null;
}

function text_part( string $type = 'text' ): \Closure {
	return record( array( 'type' => $type, 'text' => text() ) );
}

/** Whether a message of OpenAI's was commentary or the answer. Without it, a model may take the one for the other. */
function phase(): \Closure {
	return text( '/^[a-z_]{1,32}$/D' );
}

/**
 * The AI SDK hands this to the provider as options, so only what a model needs back of its own output is kept.
 * An item's id would reach what the provider has stored for others, and cache settings change the price.
 */
function provider_metadata(): \Closure {
	$fields = array( 'phase?' => phase(), 'reasoning_details?' => anything() );
	foreach ( array( 'signature', 'thoughtSignature', 'redactedData', 'redactedContent', 'reasoningEncryptedContent' ) as $name ) {
		$fields[ "$name?" ] = text();
	}
	return map_of( record( $fields ) );
}

function function_calls(): \Closure {
	$function = record( array( 'name' => text(), 'arguments' => text() ) );
	$extra    = map_of( record( array( 'thought_signature' => text() ) ) );
	return list_of( record( array( 'id' => text(), 'type' => 'function', 'function' => $function, 'encryptedValue?' => text(), 'extra_content?' => $extra ) ) );
}

function chat_messages(): \Closure {
	$parts = list_of(
		text_part(),
		record( array( 'type' => 'image_url', 'image_url' => record( array( 'url' => inline_file() ) ) ) ),
		record( array( 'type' => 'input_audio', 'input_audio' => record( array( 'data' => text( '~^[\w+/=]*+$~D' ), 'format' => text() ) ) ) ),
		record( array( 'type' => 'file', 'file' => record( array( 'filename?' => text(), 'file_data' => inline_file() ) ) ) )
	);
	return list_of(
		record( array( 'role' => 'user', 'content' => either( text(), $parts ) ) ),
		record( array( 'role' => 'assistant', 'content?' => text(), 'tool_calls?' => function_calls(), 'reasoning_content?' => text(), 'reasoning_details?' => anything() ) ),
		record( array( 'role' => 'tool', 'tool_call_id' => text(), 'content' => text() ) )
	);
}

function openai_chat_body( object $request, ?string $model, ?string $instructions, int $tokens ): ?array {
	$body = with_system( record( array( 'messages' => chat_messages() ) )( $request ), $instructions );
	return with_fixed( $body, array( 'model' => $model, 'max_completion_tokens' => $tokens, 'stream' => true ) );
}

/** The answer to an approval goes to the same URL, since the proxy knows no other. */
function agent_runtime_body( object $request, ?string $model, ?string $instructions, int $tokens ): ?array {
	$answer = array( 'session_id' => text(), 'task_id?' => text(), 'tool_call_id' => text(), 'approved' => one_of( true, false ), 'arguments?' => text(), 'reason?' => text() );
	$body   = with_system( record( array( 'session_id' => text(), 'messages' => chat_messages() ) )( $request ), $instructions );
	$fixed  = array( 'model' => $model, 'max_tokens' => $tokens, 'tools' => array(), 'stream' => true, 'enable_confirmation' => true );
	return with_fixed( $body, $fixed ) ?? record( $answer )( $request );
}

function openai_responses_body( object $request, ?string $model, ?string $instructions, int $tokens ): ?array {
	$parts = list_of(
		text_part( 'input_text' ),
		record( array( 'type' => 'input_image', 'image_url' => inline_file(), 'detail?' => 'auto' ) ),
		record( array( 'type' => 'input_file', 'filename?' => text(), 'file_data' => inline_file() ) )
	);
	// No ids: with the site's key, they would reach what the provider has stored for others.
	$input = list_of(
		record( array( 'role' => 'user', 'content' => either( text(), $parts ) ) ),
		record( array( 'role' => 'assistant', 'content' => either( text(), list_of( text_part( 'output_text' ) ) ), 'phase?' => phase() ) ),
		record( array( 'type' => 'function_call', 'call_id' => text(), 'name' => text(), 'arguments' => text() ) ),
		record( array( 'type' => 'function_call_output', 'call_id' => text(), 'output' => text() ) )
	);
	$fixed = array( 'model' => $model, 'instructions' => $instructions, 'max_output_tokens' => $tokens, 'stream' => true );
	return with_fixed( record( array( 'input' => $input ) )( $request ), $fixed );
}

function anthropic_body( object $request, ?string $model, ?string $instructions, int $tokens ): ?array {
	$source   = record( array( 'type' => 'base64', 'media_type' => text(), 'data' => text() ) );
	$blocks   = list_of(
		text_part(),
		record( array( 'type' => one_of( 'image', 'document' ), 'source' => $source, 'title?' => text() ) ),
		record( array( 'type' => 'thinking', 'thinking' => text(), 'signature' => text() ) ),
		record( array( 'type' => 'redacted_thinking', 'data' => text() ) ),
		record( array( 'type' => 'tool_use', 'id' => text(), 'name' => text(), 'input' => anything() ) ),
		record( array( 'type' => 'tool_result', 'tool_use_id' => text(), 'content?' => either( text(), list_of( text_part() ) ), 'is_error?' => one_of( true ) ) )
	);
	$messages = list_of( record( array( 'role' => one_of( 'user', 'assistant' ), 'content' => either( text(), $blocks ) ) ) );
	$fixed    = array( 'model' => $model, 'system' => $instructions, 'max_tokens' => $tokens, 'stream' => true );
	return with_fixed( record( array( 'messages' => $messages ) )( $request ), $fixed );
}

function ag_ui_body( object $request, ?string $model, ?string $instructions, int $tokens ): ?array {
	$source   = record( array( 'type' => 'data', 'value' => text( '~^[\w+/=]*+$~D' ), 'mimeType?' => text() ) );
	$content  = either( text(), list_of( text_part(), record( array( 'type' => one_of( 'image', 'audio', 'video', 'document' ), 'source' => $source ) ) ) );
	$messages = list_of(
		record( array( 'id' => text(), 'role' => 'user', 'content' => $content ) ),
		record( array( 'id' => text(), 'role' => one_of( 'assistant', 'reasoning' ), 'content?' => text(), 'toolCalls?' => function_calls(), 'encryptedValue?' => text() ) ),
		record( array( 'id' => text(), 'role' => 'tool', 'toolCallId' => text(), 'content' => $content, 'error?' => text() ) )
	);
	$resume   = list_of( record( array( 'interruptId' => text(), 'status' => one_of( 'resolved', 'cancelled' ), 'payload?' => anything() ) ) );
	$body     = record( array( 'threadId' => text(), 'runId' => text(), 'protocolVersion?' => text(), 'messages' => $messages, 'resume?' => $resume ) )( $request );
	if ( ! $body ) {
		return null;
	}
	// Servers merge messages by id, so a visitor's message must not have that of the instructions.
	$id               = '{{instructions-id}}';
	$body['messages'] = array_values( array_filter( $body['messages'], fn( array $message ) => $id !== $message['id'] ) );
	// Older servers take the answer to an interrupt here. LangGraph can also be told to pause once it has the answer.
	$answer = record( array( 'command?' => record( array( 'resume' => anything() ) ), 'interruptAfter?' => '*' ) )( $request->forwardedProps ?? null );
	$props  = present( array( 'model' => $model, 'maxTokens' => $tokens ) ) + (array) $answer;
	$fixed  = array( 'state' => new \stdClass(), 'tools' => array(), 'context' => array(), 'forwardedProps' => $props );
	return with_fixed( with_system( $body, $instructions, array( 'id' => $id ) ), $fixed );
}

function ai_sdk_body( object $request, ?string $model, ?string $instructions, int $tokens ): ?array {
	$file = record( array( 'type' => 'file', 'mediaType' => text(), 'url' => inline_file(), 'filename?' => text() ) );
	$call = array( 'type' => text( '/^(tool-|dynamic-tool$)/' ), 'toolCallId' => text(), 'state' => text() );
	foreach ( array( 'toolName', 'title', 'input', 'output', 'errorText', 'approval', 'toolMetadata' ) as $name ) {
		$call[ "$name?" ] = anything();
	}
	$call += array( 'callProviderMetadata?' => provider_metadata(), 'resultProviderMetadata?' => provider_metadata() );
	// A finished call that the provider ran would be looked up there by its id, so it goes as an ordinary call.
	$answered = record( array( 'state' => 'approval-responded', 'providerExecuted?' => one_of( true, false ) ) + $call );
	$said     = record( array( 'type' => one_of( 'text', 'reasoning' ), 'text' => text(), 'state?' => 'done', 'providerMetadata?' => provider_metadata() ) );
	$messages = list_of(
		record( array( 'id' => text(), 'role' => 'user', 'parts' => list_of( text_part(), $file ) ) ),
		record( array( 'id' => text(), 'role' => 'assistant', 'parts' => list_of( $said, $file, $answered, record( $call ), record( array( 'type' => 'step-start' ) ) ) ) )
	);
	$body     = record( array( 'id' => text(), 'messages' => $messages, 'trigger?' => one_of( 'submit-message', 'regenerate-message' ), 'messageId?' => text() ) )( $request );
	// Mastra takes the answer to an approval beside the messages.
	$decision = record( array( 'approved' => one_of( true, false ), 'reason?' => text() ) );
	$answer   = record( array( 'runId' => text(), 'toolCallId' => text(), 'resumeData' => $decision ) )( $request );
	return with_fixed( $body, array( 'model' => $model, 'system' => $instructions, 'maxOutputTokens' => $tokens ) + (array) $answer );
}

function ai_sdk_v4_body( object $request, ?string $model, ?string $instructions, int $tokens ): ?array {
	$call     = record( array( 'state' => 'result', 'step?' => anything(), 'toolCallId' => text(), 'toolName' => text(), 'args' => anything(), 'result?' => anything() ) );
	$parts    = list_of(
		text_part(),
		record( array( 'type' => 'step-start' ) ),
		record( array( 'type' => 'reasoning', 'reasoning' => text(), 'details' => anything() ) ),
		record( array( 'type' => 'tool-invocation', 'toolInvocation' => $call ) )
	);
	$files    = list_of( record( array( 'name?' => text(), 'contentType' => text(), 'url' => inline_file() ) ) );
	$messages = list_of( record( array( 'role' => one_of( 'user', 'assistant' ), 'content' => text(), 'parts?' => $parts, 'toolInvocations?' => list_of( $call ), 'experimental_attachments?' => $files ) ) );
	$body     = with_system( record( array( 'id' => text(), 'messages' => $messages ) )( $request ), $instructions );
	return with_fixed( $body, array( 'model' => $model, 'maxTokens' => $tokens ) );
}
