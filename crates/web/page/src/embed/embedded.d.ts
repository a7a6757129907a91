declare module "embedded-styles:*" {
  /** A style sheet of this folder, as the npm package's build has bundled it. */
  const styles: string;
  export default styles;
}
