using System.Linq;
using static Posepress.Tests.Expect;
using static Posepress.Tests.Fixtures;

namespace Posepress.Tests {

sealed class DatabaseTest {
    readonly MotionDatabase database = Pack.FromFile(DatabasePath).OpenDatabase();

    /// Each motion is freed before the next, which may then get its address while the cache remembers it.
    public void TheReleasedPackGivesItsPoses() {
        MotionCache cache = database.CreateCache();
        double[][] lines = PosesOf(DatabasePath);
        Equal(lines.Length, 6);
        foreach (double[] line in lines) {
            using (DatabaseMotion motion = database.OpenMotion(database.MotionNames[(int)line[0]])) {
                Near(Floats(PoseAt(motion, cache, line[1])), Narrow(line, 2), 2e-5);
            }
        }
    }

    public void EachSkippedStepChangesThePoses() {
        DatabaseMotion motion = database.OpenMotion(0);
        MotionCache cache = database.CreateCache();
        var poses = Enumerable.Range(0, 4).Select(steps => {
            return string.Join(" ", Enumerable.Range(0, 22).SelectMany(
                                        tenth => Floats(PoseAt(motion, cache, tenth / 10.0, (SkippedSteps)steps))));
        });
        Equal(poses.Distinct().Count(), 4);
    }

    public void PlantsAgreeWithIsPlanted() {
        DatabaseMotion motion = database.OpenMotion(0);
        That(motion.Plants.Count > 0 && database.CacheBytes > 0, "plants and a cache");
        That(database.ContactBones.All(bone => bone > 0 && bone < motion.BoneCount), "contacts below the root");
        Near(motion.DurationSeconds, (motion.FrameCount - 1) / motion.FramesPerSecond, 1e-5);
        for (int contact = 0; contact < database.ContactBones.Count; ++contact) {
            for (int frame = 0; frame < motion.FrameCount; ++frame) {
                bool isListed = motion.Plants.Any(plant => plant.Contact == contact && plant.FirstFrame <= frame &&
                                                           frame <= plant.LastFrame);
                Equal(motion.IsPlanted(new Playhead(frame), contact), isListed);
            }
        }
    }
}

}
