import type { Euler, Object3D, Quaternion } from "three";

/** The fields behind a quaternion's accessors. */
export interface QuaternionFields {
    _x: number;
    _y: number;
    _z: number;
    _w: number;
}

/** An object's Euler angles, and the quaternion that they were last right for. */
class Angles {
    readonly radians: number[];
    private readonly rightFor: Quaternion;

    constructor(
        private readonly euler: Euler,
        private readonly quaternion: Quaternion,
    ) {
        this.radians = [euler.x, euler.y, euler.z];
        this.rightFor = quaternion.clone();
    }

    markRight(): void {
        this.rightFor.copy(this.quaternion);
    }

    current(): number[] {
        if (!this.rightFor.equals(this.quaternion)) {
            this.markRight();
            this.euler.setFromQuaternion(this.quaternion, undefined, false);
        }
        return this.radians;
    }
}

const anglesOf = new WeakMap<object, Angles>();

function accessor(axis: number): PropertyDescriptor {
    return {
        enumerable: true,
        configurable: true,
        get(this: object) {
            return anglesOf.get(this)?.current()[axis];
        },
        set(this: object, radians: number) {
            const angles = anglesOf.get(this);
            if (angles) angles.current()[axis] = radians;
        },
    };
}

/**
 * Each change of `quaternion` makes three.js work out `rotation` again, which costs more than decoding the bone. This
 * puts that off until `rotation` is used, and gives the quaternion's fields to write.
 */
export function withLazyRotation({ rotation, quaternion }: Object3D): QuaternionFields {
    if (!anglesOf.has(rotation)) {
        const angles = new Angles(rotation, quaternion);
        anglesOf.set(rotation, angles);
        Object.defineProperties(rotation, { _x: accessor(0), _y: accessor(1), _z: accessor(2) });
        const hook = rotation as unknown as { _onChangeCallback: () => void };
        const updateQuaternion = hook._onChangeCallback;
        hook._onChangeCallback = () => {
            updateQuaternion();
            angles.markRight();
        };
    }
    return quaternion as unknown as QuaternionFields;
}
