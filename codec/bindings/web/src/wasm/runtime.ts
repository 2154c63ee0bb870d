import { PosepressError, messageOf } from "../common/error.js";
import binary from "./binary.js";
import type { Address, Exports, Status } from "./exports.js";

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** Reads the fields of a C struct in their order. */
export class Fields {
    constructor(
        private readonly runtime: Runtime,
        private next: Address,
    ) {}

    u32(): number {
        return this.runtime.u32[this.take(4) / 4];
    }

    f32(): number {
        return this.runtime.f32[this.take(4) / 4];
    }

    f64(): number {
        return this.runtime.view.getFloat64(this.take(8), true);
    }

    text(): string {
        const start = this.u32();
        return utf8.decode(this.runtime.u8.subarray(start, start + this.u32()));
    }

    private take(bytes: number): Address {
        const address = Math.ceil(this.next / bytes) * bytes;
        this.next = address + bytes;
        return address;
    }
}

/** The WebAssembly instance that all packs share. A view of its memory only lasts until a call allocates. */
export class Runtime {
    /** Room for what any one call gives. */
    readonly result: Address;
    private bytes = new Uint8Array(0);
    private words = new Uint32Array(0);
    private floats = new Float32Array(0);
    private data = new DataView(this.bytes.buffer);

    constructor(readonly api: Exports) {
        api._initialize();
        this.result = api.calloc(128, 1);
    }

    get u8(): Uint8Array {
        this.followGrowth();
        return this.bytes;
    }

    get u32(): Uint32Array {
        this.followGrowth();
        return this.words;
    }

    get f32(): Float32Array {
        this.followGrowth();
        return this.floats;
    }

    get view(): DataView {
        this.followGrowth();
        return this.data;
    }

    describe(status: Status): string {
        const start = this.api.ppk_describe(status);
        return utf8.decode(this.u8.subarray(start, this.u8.indexOf(0, start)));
    }

    /** Memory that grows leaves its old views empty. */
    private followGrowth(): void {
        if (this.bytes.length > 0) return;
        const { buffer } = this.api.memory;
        this.bytes = new Uint8Array(buffer);
        this.words = new Uint32Array(buffer);
        this.floats = new Float32Array(buffer);
        this.data = new DataView(buffer);
    }
}

async function start(): Promise<Runtime> {
    try {
        const zipped = new Blob([Uint8Array.from(atob(binary), (letter) => letter.charCodeAt(0))]);
        const bytes = await new Response(zipped.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
        const { instance } = await WebAssembly.instantiate(bytes);
        return new Runtime(instance.exports as unknown as Exports);
    } catch (error) {
        const needs = "WebAssembly with SIMD, and 'wasm-unsafe-eval' in any content security policy";
        throw new PosepressError("unsupported", `Posepress needs ${needs}: ${messageOf(error)}`, { cause: error });
    }
}

let started: Promise<Runtime> | undefined;

export function sharedRuntime(): Promise<Runtime> {
    return (started ??= start());
}
