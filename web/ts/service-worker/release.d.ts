/** What this release is made of. It is written when the site is built. */
declare module "ulpwise-release" {
  /** The text of `index.html`, the folder of its files, and each file's size in bytes. */
  const release: { shell: string; folder: string; sizes: Record<string, number> };
  export default release;
}
