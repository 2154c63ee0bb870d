import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { workFolder } from "./program.js";

interface Gltf {
    buffers: { uri?: string; byteLength: number }[];
    meshes?: { primitives: { material?: number }[] }[];
    [key: string]: unknown;
}

function toGlb(json: object, data: Buffer): Buffer {
    const words = (...values: number[]): Buffer => Buffer.from(Uint32Array.from(values).buffer);
    const chunk = (bytes: Buffer, type: number, fill: number): Buffer => {
        const padding = Buffer.alloc(-bytes.length & 3, fill);
        return Buffer.concat([words(bytes.length + padding.length, type), bytes, padding]);
    };
    const chunks = Buffer.concat([
        chunk(Buffer.from(JSON.stringify(json)), 0x4e4f534a, 32),
        chunk(data, 0x004e4942, 0),
    ]);
    return Buffer.concat([words(0x46546c67, 2, 12 + chunks.length), chunks]);
}

/** A file of one buffer as a GLB without materials, since the loaders cannot decode images under Node. */
export function readBareGlb(path: string): Uint8Array<ArrayBuffer> {
    const bytes = readFileSync(path);
    const jsonEnd = 20 + bytes.readUInt32LE(12);
    const isGlb = path.endsWith(".glb");
    const json = JSON.parse((isGlb ? bytes.subarray(20, jsonEnd) : bytes).toString()) as Gltf;
    const { uri } = json.buffers[0];
    let data = bytes.subarray(jsonEnd + 8);
    if (uri)
        data = uri.startsWith("data:")
            ? Buffer.from(uri.split(",")[1], "base64")
            : readFileSync(join(dirname(path), uri));
    for (const mesh of json.meshes ?? []) for (const primitive of mesh.primitives) delete primitive.material;
    const bare = {
        ...json,
        buffers: [{ byteLength: data.length }, ...json.buffers.slice(1)],
        materials: undefined,
        textures: undefined,
        images: undefined,
    };
    return new Uint8Array(toGlb(bare, data));
}

export interface Curve {
    node: number;
    path: "rotation" | "translation" | "scale" | "weights";
    times: number[];
    values: number[];
    interpolation?: "STEP" | "CUBICSPLINE";
}

export function turn(axis: 0 | 1 | 2, radians: number): number[] {
    return [0, 1, 2].map((each) => (each === axis ? Math.sin(radians / 2) : 0)).concat(Math.cos(radians / 2));
}

export class GlbWriter {
    private readonly chunks: Buffer[] = [];
    private readonly bufferViews: object[] = [];
    private readonly accessors: object[] = [];

    accessor(values: Float32Array | Uint8Array, width: number): number {
        const column = (place: number): number[] => [...values].filter((_, index) => index % width === place);
        const columns = Array.from({ length: width }, (_, place) => column(place));
        this.bufferViews.push({
            buffer: 0,
            byteOffset: Buffer.concat(this.chunks).length,
            byteLength: values.byteLength,
        });
        this.chunks.push(Buffer.from(values.buffer));
        this.accessors.push({
            bufferView: this.accessors.length,
            componentType: values instanceof Float32Array ? 5126 : 5121,
            count: values.length / width,
            type: width === 1 ? "SCALAR" : `VEC${width}`,
            min: columns.map((each) => Math.min(...each)),
            max: columns.map((each) => Math.max(...each)),
        });
        return this.accessors.length - 1;
    }

    /** Each primitive is a triangle. */
    mesh({
        primitiveCount = 1,
        targetCount = 0,
        targetNames,
        isSkinned = false,
    }: {
        primitiveCount?: number;
        targetCount?: number;
        targetNames?: string[];
        isSkinned?: boolean;
    }): object {
        const corners = (size: number): number => this.accessor(Float32Array.of(0, 0, 0, size, 0, 0, 0, size, 0), 3);
        const primitives = Array.from({ length: primitiveCount }, () => ({
            attributes: {
                POSITION: corners(0.1),
                JOINTS_0: isSkinned ? this.accessor(new Uint8Array(12), 4) : undefined,
                WEIGHTS_0: isSkinned
                    ? this.accessor(Float32Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0), 4)
                    : undefined,
            },
            targets:
                targetCount > 0 ? Array.from({ length: targetCount }, () => ({ POSITION: corners(0.05) })) : undefined,
        }));
        return { primitives, extras: targetNames && { targetNames } };
    }

    animation(name: string, curves: Curve[]): object {
        const widths = { rotation: 4, translation: 3, scale: 3, weights: 1 };
        return {
            name,
            channels: curves.map(({ node, path }, sampler) => ({ sampler, target: { node, path } })),
            samplers: curves.map(({ path, times, values, interpolation }) => ({
                input: this.accessor(Float32Array.from(times), 1),
                output: this.accessor(Float32Array.from(values), widths[path]),
                interpolation,
            })),
        };
    }

    write(name: string, json: object): string {
        const data = Buffer.concat(this.chunks);
        const { bufferViews, accessors } = this;
        const path = join(workFolder, name);
        writeFileSync(
            path,
            toGlb(
                {
                    asset: { version: "2.0" },
                    scene: 0,
                    ...json,
                    buffers: [{ byteLength: data.length }],
                    bufferViews,
                    accessors,
                },
                data,
            ),
        );
        return path;
    }
}
