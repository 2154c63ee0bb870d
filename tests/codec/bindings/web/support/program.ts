import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type ClipPack, loadClips } from "posepress";

/** This file runs from dist/support. */
export const projectFolder = fileURLToPath(new URL("../../../../../..", import.meta.url));
export const packageFolder = join(projectFolder, "codec/bindings/web");
const buildFolder = process.env.POSEPRESS_BUILD ?? join(projectFolder, "build");
export const program = join(buildFolder, "bin/posepress");
export const samplesFolder = join(buildFolder, "share/posepress/samples");
export const corpus = process.env.POSEPRESS_CORPUS;

export const workFolder = mkdtempSync(join(tmpdir(), "posepress-web-"));
process.on("exit", () => rmSync(workFolder, { recursive: true, force: true }));

export function sample(name: string): string {
    return join(samplesFolder, name);
}

export function fixture(path: string): string {
    return join(projectFolder, "tests/codec/runtime", path);
}

export function run(...words: string[]): string {
    return execFileSync(program, words, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}

let packCount = 0;

export function compress(source: string, ...flags: string[]): string {
    const path = join(workFolder, `${++packCount}.ppk`);
    run("compress", source, "-o", path, ...flags);
    return path;
}

export function openClips(path: string): Promise<ClipPack> {
    return loadClips(readFileSync(path));
}

export interface RuntimePose {
    bones: Record<string, { world: number[] }>;
    morph_weights: Record<string, number>;
    root_motion?: number[];
}

export function runtimePose(pack: string, clip: string, seconds: number, ...flags: string[]): RuntimePose {
    return JSON.parse(run("pose", pack, `--clip=${clip}`, `--time=${seconds}`, "--json", ...flags)) as RuntimePose;
}

export function largestGap(got: ArrayLike<number>, wanted: ArrayLike<number>): number {
    assert.equal(got.length, wanted.length);
    assert.ok(got.length > 0);
    return Array.from(got).reduce((largest, value, index) => Math.max(largest, Math.abs(value - wanted[index])), 0);
}

export function assertNear(got: ArrayLike<number>, wanted: ArrayLike<number>, bound: number, what = "values"): void {
    const gap = largestGap(got, wanted);
    assert.ok(gap <= bound, `${what}: off by ${gap}, which is over ${bound}`);
}
