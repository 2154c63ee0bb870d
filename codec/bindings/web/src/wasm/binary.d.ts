/** The WebAssembly, gzipped and in base 64, as wasm/build.sh writes it. */
declare const binary: string;
export default binary;
