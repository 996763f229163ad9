/** The bundler copies the file into dist/ and gives its path, relative to the chunk that imports it. */
declare module '*.wasm' {
  const path: string;
  export default path;
}
