import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { withSite } from "./support/browser.js";
import { compress, packageFolder, program, sample, workFolder } from "./support/program.js";

const site = join(workFolder, "site");
execFileSync(join(packageFolder, "example/build.sh"), [dirname(dirname(program)), site], { stdio: "inherit" });

async function drop(page: Page, ...files: (string | [name: string, bytes: Buffer])[]): Promise<void> {
    const named = files.map((file) =>
        typeof file === "string" ? ([basename(file), readFileSync(file)] as const) : file,
    );
    await page.evaluate(
        (list) => {
            const dataTransfer = new DataTransfer();
            for (const [name, text] of list)
                dataTransfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        },
        named.map(([name, bytes]) => [name, bytes.toString("base64")]),
    );
}

/** Reads the canvas in the frame in which it was drawn. It counts the bright pixels, and sums their places. */
function look(page: Page): Promise<{ count: number; sum: number }> {
    return page.evaluate(async () => {
        await new Promise(requestAnimationFrame);
        const canvas = document.querySelector("canvas");
        const context = new OffscreenCanvas(400, 300).getContext("2d");
        if (!canvas || !context) throw new Error("There is no canvas");
        context.drawImage(canvas, 0, 0, 400, 300);
        const { data } = context.getImageData(0, 0, 400, 300);
        const bright = [...data.keys()].filter(
            (place) => place % 4 === 0 && Math.max(...data.subarray(place, place + 3)) > 110,
        );
        return { count: bright.length, sum: bright.reduce((sum, place) => sum + place, 0) };
    });
}

async function assertMoves(page: Page): Promise<void> {
    const before = await look(page);
    assert.ok(before.count > 500, `Only ${before.count} pixels show a figure`);
    for (let frame = 0; frame < 60; ++frame) if ((await look(page)).sum !== before.sum) return;
    assert.fail("The figure stands still");
}

await withSite(site, async (page) => {
    const waitFor = (id: string, hasText: RegExp | string): Promise<void> => page.locator(id, { hasText }).waitFor();

    await test("it opens on the mannequin, which walks and has footsteps", async () => {
        await waitFor("#facts", "3 clips · 53 bones");
        assert.deepEqual(await page.locator("#clips span").allTextContents(), ["Walk", "Wave", "Idle"]);
        await assertMoves(page);
        await waitFor("#event", /Foot (down|up)/);
    });

    await test("a click cross-fades", async () => {
        await page.locator("#fade").fill("2");
        const weights = await page.evaluate(async () => {
            const [walk, wave] = document.querySelectorAll<HTMLElement>("#clips button");
            const weightOf = (button: HTMLElement): number => parseInt(button.style.getPropertyValue("--weight"));
            const seen: number[][] = [];
            wave.click();
            while (weightOf(wave) < 100 && seen.length < 2000) {
                await new Promise(requestAnimationFrame);
                seen.push([weightOf(walk), weightOf(wave)]);
            }
            return seen;
        });
        assert.ok(weights.some(([, wave]) => wave > 20 && wave < 80));
        assert.ok(weights.every(([walk, wave]) => Math.abs(walk + wave - 100) <= 1));
        assert.deepEqual(weights.at(-1), [0, 100]);
    });

    await test("a crowd shows its frame time", async () => {
        const alone = await look(page);
        await page.getByRole("button", { name: "25", exact: true }).click();
        await waitFor("#frameTime", /^\d+\.\d ms$/);
        assert.ok(
            parseFloat(await page.locator("#animateTime").innerText()) <
                parseFloat(await page.locator("#frameTime").innerText()),
        );
        assert.ok((await look(page)).count > 2 * alone.count);
        assert.ok(await page.locator("#shuffle").isChecked());
        await page.locator("#fade").fill("0");
        await page.locator("#clips button", { hasText: "Idle" }).click();
        await waitFor('#clips [style*="100%"]', "Idle");
        assert.equal(await page.locator("#shuffle").isChecked(), false);
        await page.getByRole("button", { name: "Off" }).click();
    });

    await test("a pack and its character can be dropped one after the other, and names stay text", async () => {
        await drop(page, ["<i>.ppk", readFileSync(compress(sample("tentacle.glb"), "--rename=<b>Sway=Sway"))]);
        await waitFor("#notice", "Now add the character (.glb) for <i>.ppk");
        await drop(page, sample("tentacle.glb"));
        await waitFor("#title", "<i>.ppk on tentacle.glb");
        assert.deepEqual(await page.locator("#clips span").allTextContents(), ["<b>Sway", "Gulp"]);
        assert.ok(await page.locator("#notice").isHidden());
        await assertMoves(page);
    });

    await test("what cannot be opened is explained, and what was playing plays on", async () => {
        const mannequin = join(site, "samples/mannequin.ppk");
        await drop(page, ["cut.ppk", readFileSync(mannequin).subarray(0, 999)]);
        await waitFor("#notice.error", "cut.ppk: the pack is cut short");
        await drop(page, mannequin);
        await waitFor("#notice.error", "mannequin.ppk does not fit: the character lacks 53 of the 53 bones");
        await drop(page, ["junk.glb", Buffer.from("junk")]);
        await waitFor("#notice.error", "junk.glb: it cannot be loaded as a GLB");
        await page.route("**/windup_tex.png", (route) => route.fulfill({ status: 503 }), { times: 1 });
        await page.getByRole("button", { name: "2D rig" }).click();
        await waitFor("#notice.error", "windup_tex.png: cannot be loaded: the server answered 503");
        await assertMoves(page);
    });

    await test("sprites and 2D rigs play, from the server and from a drop", async () => {
        await page.getByRole("button", { name: "Sprites" }).click();
        await waitFor("#facts", "300 frames");
        await assertMoves(page);
        await drop(page, join(site, "samples/windup.ppk"));
        await waitFor("#notice", "Now add the atlas for windup.ppk: windup_tex.png");
        await page.locator("#files").setInputFiles(sample("windup_tex.png"));
        await waitFor("#title", "windup.ppk");
        await assertMoves(page);
    });
});
