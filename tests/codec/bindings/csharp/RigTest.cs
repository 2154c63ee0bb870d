using System.Linq;
using static Posepress.Tests.Expect;
using static Posepress.Tests.Fixtures;

namespace Posepress.Tests {

sealed class RigTest {
    readonly Rig rig = Pack.FromFile(RigPath).OpenRig();

    /// Each pose is a line with an animation, a frame and a margin in pixels, one for each bone, and one for the slots.
    public void TheReleasedPackGivesItsPoses() {
        double[][] lines = PosesOf(RigPath);
        Equal(lines.Length, 18 * (rig.Bones.Count + 2));
        RigPose pose = rig.CreatePose();
        for (int line = 0; line < lines.Length;) {
            double[] head = lines[line++];
            int animation = (int)head[0];
            double seconds = head[1] / rig.Animations[animation].FramesPerSecond;
            rig.SamplePose(animation, rig.Locate(animation, seconds, Playback.Clamp), pose);
            RigFrame frame = pose.Solve();
            foreach (Matrix2 bone in frame.Bones) {
                double[] m = lines[line++];
                Matrix2 point = bone * new Matrix2 { X = 10, Y = 10 };
                Near(point.X, 10 * m[0] + 10 * m[2] + m[4], head[2]);
                Near(point.Y, 10 * m[1] + 10 * m[3] + m[5], head[2]);
            }
            double[] slots = lines[line++];
            for (int slot = 0; slot < rig.Slots.Count; ++slot) {
                Equal(frame.DrawOrder[slot], slots[4 * slot]);
                Equal(frame.Images[slot], slots[4 * slot + 1] == 65535 ? -1 : slots[4 * slot + 1]);
                Near(frame.Colours[slot].MultiplyAlpha, slots[4 * slot + 2], 1);
                Near(frame.Colours[slot].AddRed, slots[4 * slot + 3], 1);
            }
        }
    }

    public void DescribesTheRig() {
        Equal((rig.Name, rig.PageNames[0], rig.Images[1].Name, rig.Images[1].ToBone.Y),
              ("random", "page.png", "back", -9f));
        Equal((rig.Slots.Find("slot3"), rig.Animations.Find("move1")), (2, 1));
        Equal(rig.Markers[rig.Markers.Find("label")].Kind, MarkerKind.Tracking);
        Equal(rig.Markers[rig.Markers.Find("grip")].Offset.X, 12f);
        Same(rig.Bones.Select(bone => (bone.Parent, bone.Root)), new[] { (-1, 0), (-1, 1), (1, -1), (1, 2), (0, -1) });
        Equal(rig.RootCount, 3);
        RigFrame rest = rig.CreatePose().Solve();
        for (int slot = 0; slot < rig.Slots.Count; ++slot)
            Equal(rig.Images[rest.Images[slot]].Slot, slot);
    }

    public void DrawsMeshesInASkinAndGivesEvents() {
        Rig koi = Pack.FromFile($"{Runtime}/cutout/fixtures/baked-rig.ppk").OpenRig();
        RigPose pose = koi.CreatePose();
        pose.SetSkin(koi.Skins.Find("night"));
        koi.SamplePose(0, koi.Locate(0, 0.3, Playback.Loop), pose);
        pose.Solve();
        var drawing = new RigDrawing(koi.DrawLimits);
        pose.Draw(drawing);
        RigPart body = drawing.Parts[1];
        Equal((drawing.Drawn.Vertices, body.VertexCount, body.Blend), (61, 45, SlotBlend.Normal));
        Equal((koi.Images[body.Image].Name, koi.Images[body.Image].IsMesh), ("night-body", true));
        RigVertex plain = drawing.Vertices[9];
        drawing.PageSizes = new[] { new PageSize { Width = 1024, Height = 576 } };
        pose.Draw(drawing, new Matrix2 { A = 1, D = 1, X = 5 });
        Near(drawing.Vertices[9].X, plain.X + 5, 1e-3);
        Near(drawing.Vertices[9].V, plain.V / 576, 1e-6);

        string passed = "";
        foreach (RigEvent each in koi.EventsBetween(1, 0.1, 1, Playback.Loop))
            passed += $"{each.Name} {each.Audio};";
        Equal(passed, "stroke ;bubble bubble.ogg;");
    }

    public void APoseCanBeChangedAndBlended() {
        RigPose pose = rig.CreatePose();
        RigPose other = rig.CreatePose();
        float x = pose.Solve().Bones[0].X;
        other.SetValue(BoneValue.PositionX, 0, other.GetValue(BoneValue.PositionX, 0) + 40);
        other.SetImage(0, 1);
        other.SetImage(1, -1);
        other.SetColour(2, new SlotColour { MultiplyGreen = 7, AddAlpha = -300 });
        Equal((other.GetImage(0), other.GetImage(1), (int)other.GetColour(2).AddAlpha), (1, -1, -300));
        Equal((int)other.Solve().Colours[2].MultiplyGreen, 7);
        pose.BlendTowards(other, 0.75f);
        RigFrame frame = pose.Solve();
        Near(frame.Bones[0].X, x + 30, 1e-3);
        Equal((frame.Images[0], frame.Images[1]), (1, -1));
    }
}

}
