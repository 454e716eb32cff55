import { defineErrors } from '../errors.js';

export const FILE_ERRORS = {
  file_type: '“{name}” is not of a type that can be attached.',
  file_too_large: '“{name}” is over the size limit of {size} {unit}.',
  file_encoding: '“{name}” could not be read as text. Save it as UTF-8 and attach it again.',
  file_empty: '“{name}” is empty, or is a folder.',
  file_failed: '“{name}” could not be attached: {detail}',
};

/** Why a file cannot be attached. */
export const fileError = defineErrors(FILE_ERRORS);
