/** The glue that wasm-bindgen writes for the Yew module when the site is built. */
declare module "ulpwise-page" {
  export default function start(options: {
    module_or_path: Promise<WebAssembly.Module>;
  }): Promise<unknown>;
}
