import { PosepressError } from "../common/error.js";
import { type SourceFile, describeImpostor } from "../common/source.js";
import { type Address, type Exports, type Status, handleBytes, statuses } from "./exports.js";
import { Fields, type Runtime } from "./runtime.js";

/** A pack in the WebAssembly's memory, with all else that it has there. */
export class OpenPack {
    readonly name: string;
    readonly url: string | undefined;
    readonly byteCount: number;
    readonly handle: Address;
    readonly formatVersion: number;
    private readonly releases: (() => void)[] = [];
    private isClosed = false;

    constructor(
        readonly runtime: Runtime,
        file: SourceFile,
    ) {
        this.name = file.name;
        this.url = file.url;
        this.byteCount = file.bytes.length;
        try {
            this.handle = this.allocateHandle();
            const bytes = this.allocate(Math.max(this.byteCount, 1));
            runtime.u8.set(file.bytes, bytes);
            const status = this.api.ppk_pack_open(this.handle, bytes, this.byteCount);
            if (status === statuses.notAPack)
                throw new PosepressError(
                    "bad-pack",
                    `${this.name}: ${runtime.describe(status)}${describeImpostor(file.bytes)}`,
                );
            this.check(status);
            this.formatVersion = runtime.view.getUint32(bytes + 4, true);
        } catch (error) {
            this.close();
            throw error;
        }
    }

    /** Every call goes through this, so none can reach memory that has been given back. */
    get api(): Exports {
        if (this.isClosed) throw new PosepressError("misuse", `${this.name}: the pack has been disposed`);
        return this.runtime.api;
    }

    /** Zeros, until the pack is closed. */
    allocate(bytes: number): Address {
        const { api } = this;
        const address = api.calloc(bytes, 1);
        if (address === 0) throw new PosepressError("unsupported", `${this.name}: there is not enough memory`);
        this.releases.push(() => api.free(address));
        return address;
    }

    /** `close` is for a handle that has memory of its own. */
    allocateHandle(close?: (handle: Address) => Status): Address {
        const handle = this.allocate(handleBytes);
        if (close) this.releases.push(() => close(handle));
        return handle;
    }

    check(status: Status, part?: string): void {
        if (status === statuses.ok) return;
        const place = part === undefined ? this.name : `${this.name}, ${part}`;
        throw new PosepressError("bad-pack", `${place}: ${this.runtime.describe(status)}`);
    }

    /** The struct that a call writes. */
    read(call: (api: Exports, result: Address) => Status): Fields {
        this.check(call(this.api, this.runtime.result));
        return new Fields(this.runtime, this.runtime.result);
    }

    /** What `make` makes of each struct of a list. */
    list<Item>(
        count: number,
        get: (handle: Address, index: number, result: Address) => Status,
        handle: Address,
        make: (fields: Fields, index: number) => Item,
    ): Item[] {
        return Array.from({ length: count }, (_, index) =>
            make(
                this.read((_, result) => get(handle, index, result)),
                index,
            ),
        );
    }

    close(): void {
        this.isClosed = true;
        for (const release of this.releases.splice(0).reverse()) release();
    }
}
