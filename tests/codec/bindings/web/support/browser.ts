import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Page, chromium } from "playwright-core";
import { type InlineConfig, preview } from "vite";

export function viteConfig(root: string): InlineConfig {
    const address = { host: "127.0.0.1", port: 0 };
    return {
        root,
        configFile: false,
        logLevel: "error",
        server: address,
        preview: address,
        build: { target: "es2022" },
    };
}

/** Opens a page in Chromium. An uncaught error in it, or a request to another server, fails the test. */
export async function withPage(url: string | undefined, use: (page: Page) => Promise<void>): Promise<void> {
    const executablePath = process.env.PATH?.split(delimiter)
        .map((folder) => join(folder, "chromium"))
        .find(existsSync);
    assert.ok(url && executablePath);
    const args = [
        "--enable-unsafe-swiftshader",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
    ];
    const browser = await chromium.launch({ executablePath, args });
    try {
        // Without a GPU, every pixel takes time.
        const page = await browser.newPage({ viewport: { width: 800, height: 600 }, deviceScaleFactor: 0.5 });
        const faults: string[] = [];
        page.setDefaultTimeout(120_000);
        page.on("pageerror", (error) => faults.push(error.message));
        page.on("request", (request) => {
            if (request.url().startsWith("http") && !request.url().startsWith(url)) faults.push(request.url());
        });
        await page.goto(url);
        await use(page).catch((error: unknown) => {
            assert.deepEqual(faults, []);
            throw error;
        });
        assert.deepEqual(faults, []);
    } finally {
        await browser.close();
    }
}

export async function withSite(folder: string, use: (page: Page) => Promise<void>): Promise<void> {
    const server = await preview({ ...viteConfig(folder), appType: "mpa", build: { outDir: folder } });
    try {
        await withPage(server.resolvedUrls?.local[0], use);
    } finally {
        await server.close();
    }
}
