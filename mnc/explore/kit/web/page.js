// The entry point for a page with no kernel. docs/architecture.md shows its use.
/** @import {Options} from "./frame" */
import { Parts } from "./parts.js";
import { Picture } from "./picture.js";

/** Put an empty picture at the end of an element. @param {HTMLElement} element @param {Options} [options] */
export const mount = (element, options = {}) => new Picture(element, options);

/** Make a store for the parts of frames. */
export const parts = () => new Parts();
