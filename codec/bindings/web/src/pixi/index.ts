import {
    CompressedSource,
    Container,
    type DestroyOptions,
    ImageSource,
    Rectangle,
    type SCALE_MODE,
    type TEXTURE_FORMATS,
    Texture,
    type TextureSource,
    Ticker,
    getSupportedCompressedTextureFormats,
} from "pixi.js";
import { PosepressError } from "../common/error.js";
import { type PageOptions, hasKtx2Pages, isPagePremultiplied, loadBitmaps, loadKtx2Pages } from "../common/pages.js";
import type { Part, Region } from "../common/part.js";
import type { RigPack } from "../cutout/rig_pack.js";
import type { RigPlayer } from "../cutout/rig_player.js";
import type { SpritePack } from "../sprites/sprite_pack.js";
import type { SpritePlayer } from "../sprites/sprite_player.js";
import { PartMesh, PartSprite } from "./parts.js";

export interface AtlasOptions extends PageOptions {
    /** `linear` by default. Pixel art wants `nearest`. */
    scaleMode?: SCALE_MODE;
}

async function loadKtx2Sources(
    pack: SpritePack | RigPack,
    options: AtlasOptions,
    isPremultiplied: boolean,
): Promise<TextureSource[]> {
    const { scaleMode = "linear" } = options;
    const alphaMode = isPremultiplied ? "premultiplied-alpha" : "no-premultiply-alpha";
    const [pages, supported] = await Promise.all([
        loadKtx2Pages(pack, options),
        getSupportedCompressedTextureFormats(),
    ]);
    return pages.map(({ width, height, astcBlock, levels }) => {
        // PixiJS blends sRGB values as they are, so the card must not turn them into linear light.
        const format = (astcBlock ? `astc-${astcBlock}-unorm` : "rgba8unorm") as TEXTURE_FORMATS;
        if (astcBlock && !supported.includes(format))
            throw new PosepressError(
                "unsupported",
                `${pack.name}: this graphics card does not read ASTC. Load an export with --texture png here`,
            );
        return new CompressedSource({ resource: levels, width, height, format, alphaMode, scaleMode });
    });
}

/** The textures of one pack, which all its views share. */
export class Atlas {
    private readonly textures = new Map<Region, Texture>();

    private constructor(
        readonly pack: SpritePack | RigPack,
        readonly sources: readonly TextureSource[],
    ) {}

    /** Loads the pack's atlas pages. */
    static async load(pack: SpritePack | RigPack, options: AtlasOptions = {}): Promise<Atlas> {
        const { scaleMode = "linear" } = options;
        const isReady = (page: number): boolean => isPagePremultiplied(pack, page);
        if (hasKtx2Pages(pack)) return new Atlas(pack, await loadKtx2Sources(pack, options, isReady(0)));
        // WebGL takes a bitmap's alpha as it is, whatever the upload asks for.
        const bitmaps = await loadBitmaps(pack, options, (page) => (isReady(page) ? "none" : "premultiply"));
        return new Atlas(
            pack,
            bitmaps.map((resource, page) => {
                const alphaMode = isReady(page) ? "premultiplied-alpha" : "premultiply-alpha-on-upload";
                return new ImageSource({ resource, alphaMode, scaleMode });
            }),
        );
    }

    textureOf(region: Region): Texture {
        let texture = this.textures.get(region);
        if (!texture) {
            const frame = new Rectangle(region.x, region.y, region.width, region.height);
            this.textures.set(region, (texture = new Texture({ source: this.sources[region.page], frame })));
        }
        return texture;
    }

    destroy(): void {
        for (const each of [...this.textures.values(), ...this.sources]) each.destroy();
        this.textures.clear();
    }
}

export interface PlayerViewOptions {
    /** Whether it advances with `Ticker.shared`, as it does by default. If not, call `update`. */
    autoUpdate?: boolean;
}

/** Shows a sprite or a 2D rig, with its pivot at the container's origin. Children that you add are drawn over it. */
export class PlayerView<Player extends SpritePlayer | RigPlayer> extends Container {
    private readonly picture = this.addChild(new Container<PartSprite | PartMesh>());
    private shown: readonly Part[] | undefined;

    constructor(
        readonly player: Player,
        private readonly atlas: Atlas,
        { autoUpdate = true }: PlayerViewOptions = {},
    ) {
        super();
        if (player.pack !== atlas.pack)
            throw new PosepressError("misuse", `An atlas of ${atlas.pack.name} cannot show another pack's player`);
        this.showParts();
        if (autoUpdate) Ticker.shared.add(this.tick);
    }

    /** Advances the player, and shows what it comes to. */
    update(deltaSeconds: number): void {
        this.player.update(deltaSeconds);
        // The player's listener may have destroyed it.
        if (!this.destroyed) this.showParts();
    }

    /** The atlas stays, for other views. */
    override destroy(options?: DestroyOptions): void {
        Ticker.shared.remove(this.tick);
        this.picture.destroy({ children: true });
        super.destroy(options);
    }

    private readonly tick = (ticker: Ticker): void => this.update(ticker.deltaMS / 1000);

    private showParts(): void {
        const { parts } = this.player;
        if (parts === this.shown) return;
        this.shown = parts;
        const { picture } = this;
        for (const [index, part] of parts.entries()) {
            const texture = this.atlas.textureOf(part.region);
            if (!picture.children.at(index)?.suits(part)) {
                picture.children.at(index)?.destroy();
                picture.addChildAt(part.mesh ? new PartMesh(texture, part.region, part.mesh) : new PartSprite(), index);
            }
            picture.children[index].show(texture, part);
        }
        for (const [index, child] of picture.children.entries()) child.visible = index < parts.length;
    }
}
