import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "vite";
import { viteConfig, withSite } from "./support/browser.js";
import { assertNear, projectFolder, run, sample, workFolder } from "./support/program.js";

const site = join(workFolder, "site");
await build({
    ...viteConfig(join(projectFolder, "tests/codec/bindings/web/pages")),
    build: { target: "es2022", outDir: site, minify: false },
});
for (const name of ["knight.png", "windup_tex.png", "windup_tex.json", "koi.png"])
    copyFileSync(sample(name), join(site, name));
run("sprites", sample("knight.json"), "-o", join(site, "straight"));
run("sprites", sample("knight.json"), "-o", join(site, "premultiplied"), "--method=grid", "--alpha=premultiplied");
const textures = {
    astc: ["--texture=astc", "--min-psnr=50"],
    mips: ["--texture=astc", "--block=6x5", "--mip-levels=2", "--alpha=premultiplied"],
    rgba: ["--texture=rgba", "--mip-levels=2", "--alpha=premultiplied"],
    zstd: ["--texture=rgba", "--zstd"],
};
for (const [folder, flags] of Object.entries(textures))
    run("sprites", sample("knight.png"), "--frame=128x256", "--count=2", "-o", join(site, folder), ...flags);
run("compress", sample("windup_ske.json"), "-o", join(site, "windup.ppk"));
run("compress", sample("koi.json"), "-o", join(site, "koi.ppk"));

/** One part of the sample's atlas, mirrored and turned, with each slot's own colour and blend mode. */
function writeColouredRig(name: string, slot: object): void {
    const atlas = JSON.parse(readFileSync(sample("windup_tex.json"), "utf8")) as { SubTexture: { name: string }[] };
    const image = atlas.SubTexture.find((each) => each.name.includes("torso"))?.name;
    assert.ok(image);
    const armature = {
        name,
        bone: [{ name: "root", transform: { skX: 20, skY: 30, scX: -2, scY: 2 } }],
        slot: [{ name: "body", parent: "root", ...slot }],
        skin: [{ slot: [{ name: "body", display: [{ name: image }] }] }],
        animation: [{ name: "still", duration: 1 }],
    };
    writeFileSync(
        join(site, `${name}_ske.json`),
        JSON.stringify({ version: "5.5", frameRate: 30, armature: [armature] }),
    );
    copyFileSync(sample("windup_tex.json"), join(site, `${name}_tex.json`));
    run("compress", join(site, `${name}_ske.json`), "-o", join(site, `${name}.ppk`));
}

function shareThatDiffers(a: number[], b: number[], levels: number): number {
    return a.filter((value, place) => Math.abs(value - b[place]) > levels).length / a.length;
}

await withSite(site, async (page) => {
    // Playwright takes seconds to pass a long array, but not its JSON.
    const draw = (...values: Parameters<typeof tools.draw>): ReturnType<typeof tools.draw> =>
        page
            .evaluate((list) => tools.draw(...list).then(JSON.stringify), values)
            .then<Record<"canvas" | "pixi", number[]>>(JSON.parse);
    const crop = (...values: Parameters<typeof tools.crop>): Promise<number[]> =>
        page.evaluate((list) => tools.crop(...list).then(JSON.stringify), values).then<number[]>(JSON.parse);
    const blank = await crop("knight.png", 0, 0, 1, 1, 0);
    const sheet = JSON.parse(readFileSync(sample("knight.json"), "utf8")) as {
        frames: Record<string, { frame: Record<"x" | "y" | "w" | "h", number> }>;
    };
    const frames = Object.values(sheet.frames).map(({ frame }) => frame);

    await test("a sprite has the pixels of its source, on a canvas and in PixiJS", async () => {
        for (const [folder, index] of [
            ["straight", 0],
            ["straight", 137],
            ["premultiplied", 137],
        ] as const) {
            const { x, y, w, h } = frames[index];
            const wanted = await crop("knight.png", x, y, w, h, 1);
            assert.ok(shareThatDiffers(wanted, blank, 8) > 0.03);
            const { canvas, pixi } = await draw(`${folder}/sprites.ppk`, index, 0, 0, 1);
            assertNear(pixi, wanted, 2, `${folder} in PixiJS`);
            // A canvas multiplies a premultiplied page by its alpha once more, which loses bits.
            assertNear(canvas, wanted, folder === "straight" ? 1 : 12, `${folder} on a canvas`);
        }
    });

    const drawTextures = (...values: Parameters<typeof tools.drawTextures>): Promise<number[]> =>
        page.evaluate((list) => tools.drawTextures(...list).then(JSON.stringify), values).then<number[]>(JSON.parse);

    await test("PixiJS draws KTX2 pages, with their mip levels", async () => {
        const wanted = await crop("knight.png", 128, 0, 128, 256, 1);
        assertNear(await drawTextures("rgba/sprites.ppk", 1, 1), wanted, 2, "exact pixels");
        assert.ok(shareThatDiffers(wanted, blank, 8) > 0.03);
        assert.ok(shareThatDiffers(await drawTextures("astc/sprites.ppk", 1, 1), wanted, 8) < 0.0005);
        assert.ok(shareThatDiffers(await drawTextures("mips/sprites.ppk", 1, 1), wanted, 24) < 0.002);
        const small = await drawTextures("rgba/sprites.ppk", 1, 0.25);
        const drawnShare = shareThatDiffers(small, blank, 24);
        assert.ok(drawnShare > 0.002);
        assert.ok(shareThatDiffers(await drawTextures("mips/sprites.ppk", 1, 0.25), small, 24) < drawnShare / 4);
    });

    await test("KTX2 pages that cannot be drawn say why", async () => {
        await assert.rejects(draw("astc/sprites.ppk", 0, 0, 0, 1), /a canvas cannot draw its KTX2 pages/);
        await assert.rejects(drawTextures("zstd/sprites.ppk", 0, 1), /atlas-0\.ktx2: .* Export without --zstd/);
        await assert.rejects(drawTextures("rgba/sprites.ppk", 0, 1, "knight.png"), /knight\.png: it is no KTX2 file/);
        writeFileSync(join(site, "cut.ktx2"), readFileSync(join(site, "rgba/atlas-0.ktx2")).subarray(0, 900));
        await assert.rejects(drawTextures("rgba/sprites.ppk", 0, 1, "cut.ktx2"), /cut\.ktx2: it is cut short/);
    });

    await test("a scaled sprite has no seams on a canvas", async () => {
        const { x, y, w, h } = frames[137];
        assertNear(
            (await draw("straight/sprites.ppk", 137, 0, 0, 0.87)).canvas,
            await crop("knight.png", x, y, w, h, 0.87),
            4,
        );
    });

    await test("a rig looks the same on a canvas and in PixiJS", async () => {
        const { canvas, pixi } = await draw("windup.ppk", { animation: "walk", seconds: 0.3 }, 128, 240, 0.6);
        assert.ok(shareThatDiffers(canvas, blank, 24) > 0.05);
        assert.ok(shareThatDiffers(canvas, pixi, 24) < 0.003);
    });

    await test("a mesh looks the same on a canvas and in PixiJS", async () => {
        const { canvas, pixi } = await draw("koi.ppk", { animation: "dart", seconds: 0.3 }, 128, 190, 0.55);
        assert.ok(shareThatDiffers(canvas, blank, 24) > 0.08);
        assert.ok(shareThatDiffers(canvas, pixi, 24) < 0.003);
    });

    await test("a slot's colour and blend mode come to what they stand for", async () => {
        const middle = 4 * (128 * 256 + 128);
        const below = blank.slice(0, 3);
        const show = async (name: string, slot: object): Promise<number[][]> => {
            writeColouredRig(name, slot);
            const { canvas, pixi } = await draw(`${name}.ppk`, { animation: "still", seconds: 0 }, 128, 128, 1);
            assert.ok(shareThatDiffers(canvas, pixi, 24) < 0.003, name);
            return [canvas, pixi].map((pixels) => pixels.slice(middle, middle + 3));
        };
        const [plain] = await show("plain", {});
        const cases: Record<string, [object, (value: number, channel: number) => number]> = {
            faded: [{ color: { aM: 50 } }, (value, channel) => (value + below[channel]) / 2],
            tinted: [{ color: { gM: 50 } }, (value, channel) => (channel === 1 ? value / 2 : value)],
            lit: [{ color: { rM: 50, bO: 60 } }, (value, channel) => [value / 2, value, value + 60][channel]],
            add: [{ blendMode: "add" }, (value, channel) => value + below[channel]],
            multiply: [{ blendMode: "multiply" }, (value, channel) => (value * below[channel]) / 255],
            screen: [
                { blendMode: "screen", color: { rO: 20 } },
                (value, channel) => 255 - ((255 - value - (channel === 0 ? 20 : 0)) * (255 - below[channel])) / 255,
            ],
        };
        for (const [name, [slot, change]] of Object.entries(cases)) {
            const wanted = plain.map((value, channel) => Math.min(change(value, channel), 255));
            for (const got of await show(name, slot))
                assertNear(got, wanted, 3, `${name}: ${got.join()} for ${wanted.join()}`);
        }
    });

    await test("a view follows the shared ticker, and leaves it when destroyed", async () => {
        assert.deepEqual(await page.evaluate(() => tools.playOnce("straight/sprites.ppk", "walk")), {
            frame: 119,
            leftListening: 0,
        });
    });

    await test("a wrong page is named", async () => {
        const load = (url: string): Promise<void> =>
            page.evaluate((pageUrl) => tools.loadWithPage("straight/sprites.ppk", pageUrl), url);
        await assert.rejects(
            load("windup_tex.png"),
            /windup_tex\.png: it is \d+x\d+, but straight\/sprites\.ppk needs \d+x\d+/,
        );
        await assert.rejects(load("index.html"), /index\.html: it is no image\. It is a web page/);
    });
});
