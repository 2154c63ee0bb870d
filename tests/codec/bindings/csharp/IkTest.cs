using System;
using static Posepress.Tests.Expect;
using static Posepress.Tests.Fixtures;

namespace Posepress.Tests {

sealed class IkTest : WithHero {
    /// A straight limb of two bones of 1 m, from the origin along y.
    public IkTest() {
        for (int bone = 0; bone < BoneCount; ++bone)
            local[bone] = BoneTransform.Identity;
        local[1].Translation.Y = local[2].Translation.Y = 1;
        pack.LocalToWorld(local, world);
    }

    static TwoBoneIk LimbTo(float height) => new TwoBoneIk(0, 1, 2, new Vec3(0, height, 0));

    public void TheMiddleJointFacesThePole() {
        foreach (float side in new[] { -1, 1 }) {
            TwoBoneIk limb = LimbTo(1.2f);
            limb.Pole = new Vec3(5 * side, 0, 0);
            That(pack.Solve(limb, local, world), "that it is reached");
            Near(Floats(world[1].Position, world[2].Position), new[] { 0.8f * side, 0.6f, 0, 0, 1.2f, 0 }, 1e-4);
            Near(Floats(world), Floats(WorldOf(pack, local)));
        }
    }

    public void TheLimbBendsAboutItsHinge() {
        TwoBoneIk limb = LimbTo(1.2f);
        limb.Hinge = new Vec3(0, 0, 1);
        That(pack.Solve(limb, local, world), "that it is reached");
        Near(Floats(local[1].Rotation), new[] { 0, 0, 0.8f, 0.6f }, 1e-4);
    }

    public void ASoftLimbDoesNotStraighten() {
        pack.Solve(LimbTo(1.2f), local, world);
        TwoBoneIk limb = LimbTo(2.01f);
        limb.IsSoft = true;
        That(!pack.Solve(limb, local, world) && world[2].M13 < 1.999, "that it stays bent");
        limb.IsSoft = false;
        That(!pack.Solve(limb, local, world), "that it is out of reach");
        Near(world[2].M13, 2, 1e-4);
    }

    public void NoWeightChangesNothing() {
        float[] before = Floats(local);
        TwoBoneIk limb = LimbTo(1);
        var aim = new AimIk(0, new Vec3(3, 0, 0));
        limb.Weight = aim.Weight = 0;
        pack.Solve(limb, local, world);
        pack.Solve(aim, local, world);
        Near(Floats(local), before);
    }

    public void AimsForwardAndLeansUp() {
        That(pack.Solve(new AimIk(0, new Vec3(3, 0, 0)) { Upright = new Vec3(0, 0, 1) }, local, world), "that it aims");
        Near(new[] { world[0].M02, world[0].M21 }, new float[] { 1, 1 });
    }

    public void AimsNoFurtherThanItsLimit() {
        That(!pack.Solve(new AimIk(0, new Vec3(3, 0, 0)) { MaxRadians = 0.5f }, local, world), "that it falls short");
        Near(Math.Atan2(world[0].M02, world[0].M22), 0.5, 1e-5);
    }
}

}
