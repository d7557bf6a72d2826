export type * from "../lib/types.js";
export type {
  ArtText as Words,
  GameInfo as Listing,
  LogEntry as Entry,
  PromptContext as Answering,
  TextPrompt as Typed,
} from "../lib/types.js";
