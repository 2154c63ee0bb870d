import { ColorMatrixFilter, type Container, Mesh, MeshGeometry, Sprite, type Texture } from "pixi.js";
import type { Part, Region, Triangles } from "../common/part.js";

/** Gives one object a part's colour and blend mode. */
class Colouring {
    private addingFilter: ColorMatrixFilter | undefined;

    constructor(private readonly view: Container) {}

    show({ colour, blend }: Part): void {
        const { view } = this;
        view.blendMode = blend === "normal" ? "inherit" : blend;
        // A tint can only multiply. A filter can add too, but ends the batch.
        const adds = colour?.add.some(Boolean) ? colour : undefined;
        const [red, green, blue, alpha] = colour && !adds ? colour.multiply : [255, 255, 255, 255];
        view.tint = (red << 16) | (green << 8) | blue;
        view.alpha = alpha / 255;
        if (adds) {
            if (!this.addingFilter) view.filters = [(this.addingFilter = new ColorMatrixFilter())];
            const { matrix: values } = this.addingFilter;
            for (let row = 0; row < 4; ++row) {
                values[6 * row] = adds.multiply[row] / 255;
                values[5 * row + 4] = adds.add[row] / 255;
            }
            this.addingFilter.blendMode = blend;
            view.blendMode = "normal";
        } else if (this.addingFilter) {
            view.filters = [];
            this.addingFilter.destroy();
            this.addingFilter = undefined;
        }
    }
}

/** A part of the picture that is a whole rectangle. */
export class PartSprite extends Sprite {
    private readonly colouring = new Colouring(this);

    suits(part: Part): boolean {
        return !part.mesh;
    }

    show(texture: Texture, part: Part): void {
        const { matrix } = part;
        this.texture = texture;
        // Two skews and two lengths make any matrix, mirrored or not.
        this.position.set(matrix.x, matrix.y);
        this.scale.set(Math.hypot(matrix.a, matrix.b), Math.hypot(matrix.c, matrix.d));
        this.skew.set(Math.atan2(matrix.c, matrix.d), Math.atan2(matrix.b, matrix.a));
        this.colouring.show(part);
    }
}

/** One mesh of a rig. Only its positions change. */
export class PartMesh extends Mesh {
    private readonly colouring = new Colouring(this);

    constructor(
        texture: Texture,
        private readonly region: Region,
        { positions, pixels, indices }: Triangles,
    ) {
        const { x, y, width, height } = region;
        const uvs = pixels.map((pixel, place) => (place % 2 === 0 ? (pixel - x) / width : (pixel - y) / height));
        const geometry = new MeshGeometry({ positions, uvs, indices });
        super({ texture, geometry });
        this.once("destroyed", () => geometry.destroy());
    }

    suits(part: Part): boolean {
        return part.region === this.region;
    }

    show(_: Texture, part: Part): void {
        if (part.mesh) this.geometry.positions = part.mesh.positions;
        this.colouring.show(part);
    }
}
