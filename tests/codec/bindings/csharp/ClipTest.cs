using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using static Posepress.Tests.Expect;
using static Posepress.Tests.Fixtures;

namespace Posepress.Tests {

sealed class ClipTest : WithHero {
    public void ReleasedPacksGiveTheSameBits() {
        string[] paths = Directory.GetFiles($"{Runtime}/fixtures", "*.ppk");
        That(paths.Length >= 10, "the released packs");
        foreach (string path in paths) {
            Clip clip = Pack.FromFile(path).OpenClip(0);
            var morphs = new float[clip.MorphCount];
            foreach (double[] line in PosesOf(path)) {
                Playhead playhead = clip.Locate(line[0], Playback.Clamp);
                clip.SampleWeights(playhead, morphs);
                float[] pose = Floats(PoseAt(clip, line[0]));
                Same(pose.Concat(morphs), Narrow(line, 1));
                Same(Enumerable.Range(0, clip.BoneCount).SelectMany(bone => Floats(clip.SampleBone(playhead, bone))),
                     pose);
            }
        }
    }

    public void DescribesThePack() {
        Equal((pack.Content, pack.RestPoseCount, pack.Bones.Count), (PackContent.Clips, 1, BoneCount));
        Same(pack.ClipNames, new[] { "walk", "wave" });
        Same(pack.Bones.Select(bone => bone.Parent), new[] { -1, 0, 1, 2, 3, 0, 5, 6, 7, 8, 9, 10, 11 });
        Equal(string.Join(" ", pack.Morphs.Select(morph => morph.Name + morph.Bone)), "smile3 blink3 frown3");
        Equal(pack.Bones.Find("grip"), 10);
        That(!pack.Bones.TryFind("Grip", out _), "that case matters");
        That(NativeLibraryInfo.InstructionSet.Length >= 4, "an instruction set");
    }

    public void DescribesClips() {
        Equal((walk.Name, walk.FrameCount, walk.FramesPerSecond, walk.RestPose), ("walk", 100, 30f, 0));
        Equal((walk.Playback, walk.HasRootMotion, walk.AdditiveBase), (Playback.Loop, true, AdditiveBase.None));
        Equal((wave.Playback, wave.HasRootMotion, wave.AdditiveBase), (Playback.Clamp, false, AdditiveBase.PoseOfClip));
        Equal((wave.BaseClip, wave.BaseSeconds), ("walk", 0.25));
        Near(walk.DurationSeconds, 3.3, 1e-6);
        Near(wave.GetFrameSeconds(40), 1.31, 1e-6);
        Playhead looped = walk.Locate(3.3 + 10.25 / 30, Playback.Loop);
        Equal(looped.Frame, 10);
        Near(looped.Blend, 0.25, 1e-4);
    }

    public void RootMotionCarriesOnAcrossLoops() {
        Near(walk.RootMotionBetween(1, 8, Playback.Loop).Translation.Z, 7, 1e-3);
        Near(walk.RootMotionBetween(8, 1, Playback.Loop).Translation.Z, -7, 1e-3);
        Near(walk.RootMotionBetween(1, 8, Playback.Clamp).Translation.Z, 2.3, 1e-3);
        Matrix moved =
            walk.RootMotionAt(1, Playback.Loop).ToMatrix() * walk.RootMotionBetween(1, 8, Playback.Loop).ToMatrix();
        Near(Floats(moved), Floats(walk.RootMotionAt(8, Playback.Loop).ToMatrix()));
        Same(Floats(wave.RootMotionAt(1, Playback.Clamp)), Floats(BoneTransform.Identity));
    }

    public void EventsComeInTheOrderOfPassing() {
        Same(walk.Events.Select(each => (each.Name, each.Seconds)), new[] { ("left", 0.5), ("right", 2.0) });
        Equal(Passed(1, 7.2, Playback.Loop), "right@2 left@0.5 right@2 left@0.5");
        Equal(Passed(2.5, 0, Playback.Loop), "right@2 left@0.5");
        Equal(Passed(1, 7.2, Playback.Clamp), "right@2");
        Equal(Passed(0.6, 0.7, Playback.Loop), "");
        Equal(walk.EventsBetween(0, 3300, Playback.Loop).Count, 2000);
        Refuses(Status.BadValue, "too many events", () => walk.EventsBetween(0, 1e12, Playback.Loop));
    }

    public void OpensFilesWithAnyName() {
        string path = Path.Combine(Path.GetTempPath(), $"héros 走る {Guid.NewGuid()}.ppk");
        Throws<FileNotFoundException>(() => Pack.FromFile(path));
        File.Copy(HeroPath, path);
        try {
            Equal(Pack.FromFile(path).ClipNames.Count, 2);
        } finally {
            File.Delete(path);
        }
    }

    public void KeepsItsOwnCopyOfTheBytes() {
        byte[] bytes = File.ReadAllBytes(HeroPath);
        Clip clip = Pack.FromBytes(bytes).OpenClip("walk");
        Array.Clear(bytes, 0, bytes.Length);
        Same(Floats(PoseAt(clip, 0.5)), Floats(local));
    }

    string Passed(double fromSeconds, double toSeconds, Playback playback) {
        var passed = new List<string>();
        foreach (ClipEvent each in walk.EventsBetween(fromSeconds, toSeconds, playback))
            passed.Add($"{each.Name}@{each.Seconds}");
        return string.Join(" ", passed);
    }
}

}
