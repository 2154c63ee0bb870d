import { type Pack, type Source, loadPack } from "posepress";
import { Painter } from "posepress/canvas";
import type { Object3D } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { CharacterStage } from "./character_stage.js";
import { FlatStage } from "./flat_stage.js";
import type { Stage } from "./stage.js";

export interface Opened {
    readonly stage: Stage;
    readonly pack: Pack;
    readonly title: string;
}

const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).setDRACOLoader(new DRACOLoader());

export function messageOf(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}

function lastPartOf(path: string): string {
    return path.slice(path.lastIndexOf("/") + 1);
}

async function loadCharacter(name: string, load: () => Promise<{ scene: Object3D }>): Promise<Object3D> {
    try {
        return (await load()).scene;
    } catch (cause) {
        throw new Error(`${name}: it cannot be loaded as a GLB: ${messageOf(cause)}`, { cause });
    }
}

/** Collects a pack and what it needs, which may come in any order and in several drops. */
export class Opener {
    private pack: Pack | undefined;
    private character: { name: string; model: Object3D } | undefined;
    private readonly images = new Map<string, File>();

    constructor(private readonly onEvent: (name: string) => void) {}

    async openSample(packUrl: string, characterUrl?: string): Promise<Opened> {
        const pack = await loadPack(packUrl);
        const character =
            characterUrl === undefined
                ? undefined
                : {
                      name: lastPartOf(characterUrl),
                      model: await loadCharacter(characterUrl, () => loader.loadAsync(characterUrl)),
                  };
        // A sample is not half of what is dropped next.
        this.pack = this.character = undefined;
        const opened = await this.stage(pack, character);
        if (typeof opened === "string") throw new Error(opened);
        return opened;
    }

    /** Gives what is still needed, if that is anything. */
    async openFiles(files: readonly File[]): Promise<Opened | string> {
        const ofType = (pattern: RegExp): File[] => files.filter((file) => pattern.test(file.name));
        const [packs, characters, images] = [ofType(/\.ppk$/i), ofType(/\.glb$/i), ofType(/\.png$/i)];
        if (packs.length > 1 || characters.length > 1) throw new Error("Open one pack and one character at a time.");
        if (packs.length + characters.length + images.length === 0)
            throw new Error(`${files[0].name}: only .ppk, .glb and .png files can be opened here.`);

        for (const file of packs) this.pack = await loadPack(file);
        for (const file of characters)
            this.character = {
                name: file.name,
                model: await loadCharacter(file.name, async () => loader.parseAsync(await file.arrayBuffer(), "")),
            };
        for (const file of images) this.images.set(file.name, file);
        const { pack, character } = this;
        if (!pack || (characters.length > packs.length && pack.kind !== "clips"))
            return `Now add the pack (.ppk) for ${(characters.at(0) ?? images[0]).name}.`;
        if (pack.kind === "clips") return this.stage(pack, character);
        if (pack.pages.some((page) => page.fileName.endsWith(".ktx2")))
            throw new Error(`${pack.name}: this page draws on a canvas, which cannot show KTX2. Export PNG pages.`);
        const missing = pack.pages.map((page) => lastPartOf(page.fileName)).filter((name) => !this.images.has(name));
        if (missing.length > 0) return `Now add the atlas for ${pack.name}: ${missing.join(", ")}.`;
        return this.stage(pack, undefined, (name) => this.images.get(lastPartOf(name)) ?? name);
    }

    private async stage(
        pack: Pack,
        character: Opener["character"],
        sourceOf?: (name: string) => Source,
    ): Promise<Opened | string> {
        const title = lastPartOf(pack.name);
        if (pack.kind !== "clips") return { pack, title, stage: new FlatStage(await Painter.load(pack, { sourceOf })) };
        if (!character) return `Now add the character (.glb) for ${title}.`;
        return {
            pack,
            title: `${title} on ${character.name}`,
            stage: new CharacterStage(character.model, pack, this.onEvent),
        };
    }
}
