import type { Context as AnyContext } from "../../lib/types.js";
import type { PrivateView, PublicView } from "../../types/starfarers.js";

export type * from "../../types/starfarers.js";
export type Context = AnyContext<PublicView, PrivateView>;
