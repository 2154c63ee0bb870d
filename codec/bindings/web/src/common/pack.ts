import type { OpenPack } from "../wasm/open_pack.js";
import { PosepressError, listed } from "./error.js";

const forgotten = new FinalizationRegistry<OpenPack>((open) => open.close());

/** A loaded `.ppk`. Any number of characters can share one. */
export abstract class BasePack {
    /** Its URL or file name. */
    readonly name: string;
    readonly byteCount: number;
    /** @internal Whatever uses this must hold the pack too, or it may be collected. */
    readonly open: OpenPack;

    /** @internal */
    constructor(open: OpenPack) {
        this.open = open;
        this.name = open.name;
        this.byteCount = open.byteCount;
        forgotten.register(this, open);
    }

    /** Frees its memory now, and not when it is collected. Nothing can play it afterwards. */
    dispose(): void {
        this.open.close();
    }

    /** @internal */
    indexOf(items: readonly { readonly name: string }[], name: string, noun: string): number {
        const index = items.findIndex((item) => item.name === name);
        if (index >= 0) return index;
        const others = items.length > 0 ? listed(items.map((item) => item.name)) : "none";
        throw new PosepressError("not-found", `${this.name}: there is no ${noun} '${name}'. It has ${others}`);
    }
}
