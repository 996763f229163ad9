// A chunk of its own, which only a file that imports one of these loads.
export { default as COMMON_TEXTS } from 'protos:texts';
