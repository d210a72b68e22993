// What the extension uses of `git ws api`. docs/api.md has all of it.

export interface Line {
  old?: number;
  new?: number;
  text: string;
}

export interface Source {
  path: string;
  side?: string;
}

export interface Params {
  workspace?: string;
  id?: string;
  seen?: string;
  text?: string;
  line?: number;
  end_line?: number;
  at?: { file: string; line?: number; end_line?: number }[];
  content?: string;
  code?: Source & { before?: Line[]; lines?: Line[]; after?: Line[] };
  hold?: boolean;
  only?: string[];
  files?: object[];
  undo?: boolean;
  permission?: string;
}

/** These are the acts that the extension names itself. Any other comes from the server, and is called alike. */
export type ActName = "answer" | "apply" | "comment" | "deny" | "note" | "permit" | "raise" | "undo" | "viewed";

export interface Request {
  name: ActName;
  params: Params;
}

export interface Act extends Request {
  label: string;
  action?: string;
  rank?: number;
  ask?: string;
  choices?: string[];
  takes_text?: boolean;
  confirm?: string;
}

export interface Draft extends Request {
  key: string;
  stale?: boolean;
}

export interface Place {
  path: string;
  line: number;
  side?: "old" | "proposed";
  caption: string;
  excerpt?: { kind: string; text: string };
  now?: { status: string; path: string; line: number; absent?: string };
}

export interface Entry {
  id: string;
  role: "user" | "writer";
  by: string;
  text: string;
  body: string[];
  other?: string[];
}

export interface Heading {
  id: string;
  version: string;
  kind: string;
  state: string;
  label: string;
  marks?: string[];
  mine: boolean;
  title: string;
  body: string[];
  other?: string[];
  options?: string[];
  by: string;
  at: string;
  revspec: string;
  places: Place[];
  addresses?: { url: string; caption: string }[];
  proposal?: { files: string[] };
  plan?: { text?: string; comments: { id: string; line: number; end_line: number; status: string }[] };
  work?: object;
  thread: Entry[];
  acts?: Act[];
}

export interface State {
  what?: string[];
  top: string;
  workspace: string;
  waiting: number;
  reason?: string;
  message?: string;
}

export interface Permission {
  writer: string;
  id: string;
  call: string;
  detail?: string;
}

export interface Placed {
  id: string;
  line: number;
  end_line?: number;
  side?: string;
  status?: string;
}

export interface ComparedFile {
  path: string;
  old_path?: string;
  status: "added" | "modified" | "deleted" | "renamed";
  remarks: string[];
  viewed?: "yes" | "no" | "changed";
  drawn?: object;
}

export interface Comparison {
  title: string;
  note?: string;
  progress: string;
  live: boolean;
  files: ComparedFile[];
}

export interface Sides {
  source: Source;
  old: string;
  new: string;
  partial?: boolean;
  threads: Placed[];
}

interface In {
  workspace?: string;
}

/** The parameters and the result of each method. */
export interface Methods extends Record<ActName, [Params, { id: string; said: string; warnings?: string[] }]> {
  describe: [{ methods: false }, { version: string; protocol: number }];
  subscribe: [{ code: boolean }, State];
  list: [In & { mine?: boolean; acts: false }, { headings: Heading[] }];
  show: [In & { id: string }, Heading];
  acts: [In & { change: boolean }, { acts: Act[] }];
  places: [In & { path: string; content?: string; acts: false }, { places: Placed[] }];
  permissions: [In, { requests: Permission[] }];
  review: [{ revspec: string }, object];
  compare: [In & { id?: string }, Comparison];
  sides: [In & { id?: string; path: string }, Sides];
  "draft list": [In, { drafts: Draft[] }];
  "draft save": [In & Request & { key?: string; replaces?: string }, Draft];
  "draft discard": [In & { key: string; text?: string }, object];
}
