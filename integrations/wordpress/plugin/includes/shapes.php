<?php
/** A shape is a function that copies the known parts of a decoded JSON value, and gives null for a value that does not fit. */

namespace AgentUiElements;

defined( 'ABSPATH' ) || exit;

function anything(): \Closure {
	return fn( $value ) => $value;
}

function text( string $pattern = '//' ): \Closure {
	return fn( $value ) => is_string( $value ) && preg_match( $pattern, $value ) ? $value : null;
}

function one_of( ...$allowed ): \Closure {
	return fn( $value ) => in_array( $value, $allowed, true ) ? $value : null;
}

/** A file's content. An address in its place would have the agent fetch whatever a visitor names. */
function inline_file(): \Closure {
	return text( '/^data:/' );
}

/** The first shape that fits. */
function either( \Closure ...$shapes ): \Closure {
	return function ( $value ) use ( $shapes ) {
		foreach ( $shapes as $shape ) {
			$copy = $shape( $value );
			if ( null !== $copy ) {
				return $copy;
			}
		}
		return null;
	};
}

/** The items that fit one of the shapes, if there are any. */
function list_of( \Closure ...$shapes ): \Closure {
	$item = either( ...$shapes );
	return fn( $value ) => is_array( $value ) ? ( array_values( present( array_map( $item, $value ) ) ) ?: null ) : null;
}

/** An object with any names, of which those whose values fit are kept, if there are any. */
function map_of( \Closure $shape ): \Closure {
	return function ( $value ) use ( $shape ) {
		$copy = is_object( $value ) ? present( array_map( $shape, (array) $value ) ) : null;
		return $copy ? (object) $copy : null;
	};
}

/** An object with these fields and no others. A name that ends in `?` is optional, and a string stands for itself. */
function record( array $fields ): \Closure {
	return function ( $value ) use ( $fields ) {
		if ( ! is_object( $value ) ) {
			return null;
		}
		$copy = array();
		foreach ( $fields as $label => $shape ) {
			$name  = rtrim( $label, '?' );
			$field = ( is_string( $shape ) ? one_of( $shape ) : $shape )( $value->$name ?? null );
			// A tool may well give null as its result.
			if ( null !== $field || ( property_exists( $value, $name ) && null === $value->$name && $name !== $label ) ) {
				$copy[ $name ] = $field;
			} elseif ( $name === $label ) {
				return null;
			}
		}
		return $copy ?: null;
	};
}

function present( array $values ): array {
	return array_filter( $values, fn( $value ) => null !== $value );
}
