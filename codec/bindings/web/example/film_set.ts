import {
    Box3,
    CircleGeometry,
    Color,
    DirectionalLight,
    Fog,
    GridHelper,
    HemisphereLight,
    Mesh,
    NeutralToneMapping,
    PerspectiveCamera,
    Scene,
    ShadowMaterial,
    Vector3,
    WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

const backdrop = new Color(0x2b2f37);

/** The floor, the lights and the camera. */
export class FilmSet {
    readonly scene = new Scene();
    readonly renderer = new WebGLRenderer({ antialias: true });
    private readonly camera = new PerspectiveCamera(30);
    private readonly controls = new OrbitControls(this.camera, this.renderer.domElement);
    private readonly sun = new DirectionalLight(0xfff2e0, 2.4);
    private readonly fog = new Fog(backdrop);
    private readonly floor = new Mesh(
        new CircleGeometry().rotateX(-Math.PI / 2),
        new ShadowMaterial({ opacity: 0.35, depthWrite: false }),
    );
    private readonly grid = new GridHelper(200, 200, 0x474c58, 0x474c58);
    private radius = 1;

    constructor() {
        const rim = new DirectionalLight(0xa8c4ff, 1.2);
        rim.position.set(-3, 2, -4);
        this.scene.background = backdrop;
        this.scene.fog = this.fog;
        this.scene.add(
            new HemisphereLight(0xdfe8ff, 0x4a4540, 1.3),
            this.sun,
            this.sun.target,
            rim,
            this.floor,
            this.grid,
        );
        this.renderer.toneMapping = NeutralToneMapping;
        this.renderer.shadowMap.enabled = true;
        this.sun.castShadow = this.floor.receiveShadow = true;
        this.sun.shadow.mapSize.setScalar(2048);
        this.sun.shadow.radius = 3;
        this.controls.maxPolarAngle = Math.PI / 2;
    }

    /** `slope` is how far the camera rises for each metre that it is away. */
    frame(bounds: Box3, cellMetres: number, slope: number): void {
        const { camera, controls, sun } = this;
        const centre = bounds.getCenter(new Vector3());
        const radius = (this.radius = bounds.getSize(new Vector3()).length() / 2);
        controls.target.copy(centre);
        controls.minDistance = radius / 10;
        controls.maxDistance = radius * 12;
        camera.position
            .set(0.4, slope, 1)
            .setLength(3.8 * radius)
            .add(centre);
        camera.near = radius / 50;
        camera.far = radius * 50;
        sun.target.position.copy(centre);
        sun.position
            .set(1, 2.2, 1.4)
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
        this.floor.scale.setScalar(10 * radius);
        this.floor.position.y = this.grid.position.y = Math.min(bounds.min.y, 0);
        this.grid.scale.setScalar(cellMetres);
    }

    /** The floor slides, and the character stays in view. */
    slideFloor(x: number, z: number): void {
        const { position, scale } = this.grid;
        position.x = (position.x - x) % scale.x;
        position.z = (position.z - z) % scale.z;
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
        this.fog.near = this.controls.getDistance() + this.radius;
        this.fog.far = this.fog.near + 5 * this.radius;
        renderer.render(this.scene, camera);
    }

    dispose(): void {
        this.controls.dispose();
        this.renderer.dispose();
        // This frees the character's buffers and textures too.
        this.renderer.forceContextLoss();
    }
}
