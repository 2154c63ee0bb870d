import {
    Box3,
    CanvasTexture,
    Color,
    DirectionalLight,
    Fog,
    HemisphereLight,
    Mesh,
    MeshLambertMaterial,
    NeutralToneMapping,
    PerspectiveCamera,
    PlaneGeometry,
    RepeatWrapping,
    SRGBColorSpace,
    Scene,
    Vector3,
    WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

const backdrop = new Color(0x2b2f37);

function createTiles(): CanvasTexture {
    const canvas = Object.assign(document.createElement("canvas"), { width: 256, height: 256 });
    const context = canvas.getContext("2d");
    if (!context) throw new Error("The browser gives no canvas to draw on.");
    context.fillStyle = "#505256";
    context.fillRect(0, 0, 256, 256);
    context.fillStyle = "#56585d";
    for (const corner of [0, 128]) context.fillRect(corner, corner, 128, 128);
    const texture = new CanvasTexture(canvas);
    texture.wrapS = texture.wrapT = RepeatWrapping;
    texture.colorSpace = SRGBColorSpace;
    return texture;
}

/** The floor, the lights and the camera. */
export class FilmSet {
    readonly scene = new Scene();
    readonly renderer = new WebGLRenderer({ antialias: true });
    private readonly camera = new PerspectiveCamera(30);
    private readonly controls = new OrbitControls(this.camera, this.renderer.domElement);
    private readonly sun = new DirectionalLight(0xfff2e0, 2.4);
    private readonly fog = new Fog(backdrop);
    private readonly tiles = createTiles();
    private readonly floor = new Mesh(
        new PlaneGeometry().rotateX(-Math.PI / 2),
        new MeshLambertMaterial({ map: this.tiles }),
    );
    private tileMetres = 1;
    private radius = 1;

    constructor() {
        const rim = new DirectionalLight(0xa8c4ff, 1.2);
        rim.position.set(4, 2, -3);
        this.scene.background = backdrop;
        this.scene.fog = this.fog;
        this.scene.add(new HemisphereLight(0xdfe8ff, 0x4a4540, 1.3), this.sun, this.sun.target, rim, this.floor);
        this.renderer.toneMapping = NeutralToneMapping;
        this.renderer.shadowMap.enabled = true;
        this.sun.castShadow = this.floor.receiveShadow = true;
        this.sun.shadow.mapSize.setScalar(2048);
        this.sun.shadow.radius = 3;
        this.controls.maxPolarAngle = Math.PI / 2;
    }

    /** `slope` is how far the camera rises for each metre that it is away. */
    frame(bounds: Box3, tileMetres: number, slope: number): void {
        const { camera, controls, sun } = this;
        const centre = bounds.getCenter(new Vector3());
        const size = bounds.getSize(new Vector3());
        // The view is wider than it is tall.
        const radius = (this.radius = Math.hypot(size.y, 0.76 * Math.max(size.x, size.z)) / 2);
        controls.target.copy(centre);
        controls.minDistance = radius / 10;
        controls.maxDistance = radius * 12;
        camera.position
            .set(0.4, slope, 1)
            .setLength(4.4 * radius)
            .add(centre);
        camera.near = radius / 50;
        camera.far = radius * 50;
        sun.target.position.copy(centre);
        sun.position
            .set(-0.9, 2.2, 1.5)
            .setLength(3 * radius)
            .add(centre);
        Object.assign(sun.shadow.camera, {
            left: -1.5 * radius,
            right: 1.5 * radius,
            top: 1.5 * radius,
            bottom: -1.5 * radius,
            near: radius,
            far: 6 * radius,
        });
        sun.shadow.camera.updateProjectionMatrix();
        this.floor.scale.setScalar(40 * radius);
        this.floor.position.y = Math.min(bounds.min.y, 0);
        this.tileMetres = tileMetres;
        this.tiles.repeat.setScalar((20 * radius) / tileMetres);
    }

    /** The floor slides, and the character stays in view. */
    slideFloor(x: number, z: number): void {
        const { offset } = this.tiles;
        offset.set((offset.x + x / (2 * this.tileMetres)) % 1, (offset.y - z / (2 * this.tileMetres)) % 1);
    }

    get hasGpu(): boolean {
        const context = this.renderer.getContext();
        const names = context.getExtension("WEBGL_debug_renderer_info");
        return !/swiftshader|llvmpipe/i.test(
            String(context.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER)),
        );
    }

    draw(): void {
        const { renderer, camera } = this;
        const { clientWidth: width, clientHeight: height } = renderer.domElement;
        if (renderer.domElement.width !== Math.floor(width * devicePixelRatio) || camera.aspect !== width / height)
            renderer.setDrawingBufferSize(width, height, devicePixelRatio);
        camera.aspect = width / height;
        camera.zoom = Math.min(camera.aspect, 1);
        camera.updateProjectionMatrix();
        this.controls.update();
        this.fog.near = this.controls.getDistance() + 0.5 * this.radius;
        this.fog.far = this.fog.near + 4 * this.radius;
        renderer.render(this.scene, camera);
    }

    dispose(): void {
        this.controls.dispose();
        this.renderer.dispose();
        // This frees the character's buffers and textures too.
        this.renderer.forceContextLoss();
    }
}
