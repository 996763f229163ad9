/** The first of a format's files is where a reader or a tool starts. */
export interface OutputFile {
  /** Inside the output folder, with `/`. */
  path: string;
  text: string;
}

export const NOTICE = 'Written by `evolvent catalog`.';
