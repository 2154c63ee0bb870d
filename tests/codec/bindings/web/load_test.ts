import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { PosepressError, loadClips, loadPack, loadRig } from "posepress";
import { fixture, packageFolder } from "./support/program.js";

const clips = readFileSync(fixture("fixtures/v2-adaptive.ppk"));

await test("the WebAssembly is under 60 KB after gzip, and so is the module that carries it", (context) => {
    const carrier = readFileSync(join(packageFolder, "dist/wasm/binary.js"), "utf8");
    const binary = gunzipSync(Buffer.from(carrier.split('"')[1], "base64"));
    assert.deepEqual(WebAssembly.Module.imports(new WebAssembly.Module(new Uint8Array(binary))), []);
    const sizes = [gzipSync(binary).length, gzipSync(carrier).length];
    context.diagnostic(`${binary.length} bytes; after gzip ${sizes[0]}, and ${sizes[1]} as a module`);
    assert.ok(Math.max(...sizes) < 60_000);
});

await test("downloads work, and their failures are named", async () => {
    const server = createServer((request, response) => {
        if (request.url === "/hero.ppk") response.end(clips);
        else if (request.url === "/page.ppk") response.end("<!DOCTYPE html><title>Game</title>");
        else if (request.url === "/dropped.ppk") request.socket.destroy();
        else if (request.url === "/half.ppk")
            response
                .writeHead(200, { "content-length": clips.length })
                .write(clips.subarray(0, 99), () => request.socket.destroy());
        else response.writeHead(404).end();
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const base = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    try {
        const url = `${base}/hero.ppk`;
        for (const source of [
            url,
            new URL(url),
            await fetch(url),
            new Blob([new Uint8Array(clips)]),
            new Uint8Array(clips).buffer,
        ])
            assert.equal((await loadClips(source)).byteCount, clips.length);
        await assert.rejects(loadClips(`${base}/gone.ppk`), {
            code: "download",
            message: /gone\.ppk: cannot be loaded: the server answered 404/,
        });
        await assert.rejects(loadClips(`${base}/dropped.ppk`), {
            code: "download",
            message: /dropped\.ppk: cannot be loaded/,
        });
        await assert.rejects(loadClips(`${base}/half.ppk`), {
            code: "download",
            message: /half\.ppk: cannot be loaded/,
        });
        await assert.rejects(loadClips(`${base}/page.ppk`), {
            code: "bad-pack",
            message: /page\.ppk: .* not a Posepress pack\. It is a web page/,
        });
        await assert.rejects(loadClips(url, { request: { signal: AbortSignal.abort() } }), { name: "AbortError" });
    } finally {
        server.closeAllConnections();
        server.close();
    }
});

await test("a damaged pack is refused, wherever the damage is", async () => {
    await assert.rejects(loadPack(new Uint8Array(0)), { code: "bad-pack" });
    await assert.rejects(loadPack(clips.subarray(0, 500)), /the pack is cut short/);
    await assert.rejects(loadPack(clips.map((byte, place) => (place === 4 ? 99 : byte))), /newer version/);
    await assert.rejects(
        loadPack(clips.map((byte, place) => (place === clips.length - 50 ? ~byte : byte))),
        /clip '.*': the pack is damaged/,
    );
    for (const path of ["fixtures/v2-adaptive.ppk", "sprites/fixtures/v1-sprites.ppk", "cutout/fixtures/v1-rig.ppk"]) {
        const bytes = readFileSync(fixture(path));
        // The last 32 bytes are padding.
        for (let place = 0; place < bytes.length - 32; place += 7) {
            const damaged = Uint8Array.from(bytes);
            damaged[place] ^= 0x10;
            await assert.rejects(loadPack(damaged), PosepressError);
        }
    }
});

await test("a pack of another kind is named", async () => {
    await assert.rejects(loadRig(clips), /it holds 3D clips, not a 2D rig/);
    await assert.rejects(
        loadPack(readFileSync(fixture("database/fixtures/v1-database.ppk"))),
        /it holds a motion database/,
    );
});

await test("a pack still plays after the memory has grown", async () => {
    const [clip] = (await loadClips(clips)).clips;
    const before = clip.sample(0.3);
    await assert.rejects(loadPack(new Uint8Array(1 << 26)), { code: "bad-pack" });
    assert.deepEqual(clip.sample(0.3), before);
});
