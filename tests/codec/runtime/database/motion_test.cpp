#include "tests/codec/database/walks.h"
#include "tests/support/damaged_packs.h"
#include "tests/support/decoded_clips.h"

#include <posepress/format/motion_math.h>

#include <QFile>
#include <QTest>

#include <random>

using namespace posepress;
using namespace posepress::database;
using namespace posepress::testing;
using runtime::Status;

namespace {

QByteArray readFixture(const QString& name) {
    QFile file(FIXTURES_DIR "/" + name);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : throw std::runtime_error("a fixture is missing");
}

std::vector<std::uint8_t> releasedPack() {
    const QByteArray bytes = readFixture("v1-database.ppk");
    return {bytes.begin(), bytes.end()};
}

std::span<const float> valuesOf(std::span<const Transform> pose) {
    return {&pose.front().rotation.x, pose.size() * sizeof(Transform) / sizeof(float)};
}

} // namespace

class MotionTest : public QObject {
    Q_OBJECT

    const CompressedDatabase result_ = compressDatabase(sourceOf(walkers(3)), {});
    const runtime::MotionDatabase& database_ = result_.loaded.database();
    const std::vector<runtime::Motion>& motions_ = result_.loaded.motions();

private slots:
    void findsThingsByName() {
        runtime::Motion motion;
        QCOMPARE(result_.loaded.pack().pack().content(), runtime::Content::MotionDatabase);
        QCOMPARE(database_.findMotion("walk3"), 2);
        QCOMPARE(database_.openMotion("walk2", motion), Status::Ok);
        QCOMPARE(motion.durationSeconds(), 359.0 / 120);
        QCOMPARE(motion.locate(3.5, runtime::Playback::Loop).frame, 61U);
        QCOMPARE(database_.openMotion("run", motion), Status::NoSuchClip);
        QVERIFY(result_.loaded.pack().skeleton().boneName(database_.contactBone(1)) == "rFoot");
    }

    void aPackOfClipsIsNoDatabase() {
        const Library library(walkers(1, 5));
        const LoadedPack clips(compressAfresh({&library, {0}}).bytes);
        runtime::MotionDatabase database;
        QCOMPARE(database.open(clips.pack()), Status::OtherContent);
        QCOMPARE(database.motionCount(), 0U);
    }

    void anyStretchDecodesAsItDoesInPlayback() {
        std::vector<std::vector<Transform>> played;
        for (const runtime::Motion& motion : motions_)
            played.push_back(MotionPlayer(database_, motion).sampleAllFrames());

        // One cache for all, at an odd address.
        std::vector<std::byte> memory(database_.cacheSizeBytes() + 1);
        runtime::MotionCache cache(&memory[1], memory.size() - 1);
        std::vector<Transform> pose(motions_[0].boneCount());
        std::mt19937 random(2);
        for (std::uint32_t trial = 0; trial < 300; ++trial) {
            const std::size_t motion = trial / 10 % motions_.size();
            const auto frame = static_cast<std::uint32_t>(random() % 360);
            QVERIFY(motions_[motion].samplePose({frame}, cache, pose.data()));
            QVERIFY(std::ranges::equal(valuesOf(pose),
                                       valuesOf(std::span(played[motion]).subspan(frame * pose.size(), pose.size()))));
        }
    }

    void timeBetweenFramesMovesSmoothly() {
        using namespace runtime::format::motion;
        MotionPlayer player(database_, motions_[0]);
        std::vector<Transform> before(motions_[0].boneCount());
        std::vector<Transform> pose = before;
        player.samplePose({}, before);
        for (int tenth = 1; tenth < 3600; ++tenth, before = pose) {
            player.samplePose(motions_[0].locate(tenth / 1200.0), pose);
            QVERIFY(length(pose[0].translation - before[0].translation) < 0.002F);
            for (std::size_t bone = 0; bone < pose.size(); ++bone)
                QVERIFY(length(turnOf(runtime::format::product(inverse(before[bone].rotation), pose[bone].rotation))) <
                        0.01F);
        }
    }

    void aCacheThatIsTooSmallIsRefused() {
        std::vector<std::byte> memory(database_.cacheSizeBytes() - 1);
        runtime::MotionCache small(memory.data(), memory.size());
        runtime::MotionCache none;
        std::vector<Transform> pose(motions_[0].boneCount());
        QVERIFY(!motions_[0].samplePose({}, small, pose.data()));
        QVERIFY(!motions_[0].samplePose({}, none, pose.data()));
        QVERIFY(!runtime::Motion().samplePose({}, small, pose.data()));
    }

    void refusesEveryTruncationAndEveryChangedByte() {
        QCOMPARE(playFenced(releasedPack()), Status::Ok);
        QCOMPARE(findUnnoticedDamage(releasedPack()), std::nullopt);
    }

    void damageBehindValidChecksumsStaysInBounds() {
        const auto [played, refused] = playWithEachByteDamaged(releasedPack());
        QVERIFY(played > 1000 && refused > 100);
    }

    /// Never write the fixture again. Each line of its poses is a motion, a time, and every bone's ten values. Sines
    /// and cosines differ in their last bit between libraries, hence the margin.
    void aReleasedPackDecodesAsWhenItWasWritten() {
        const LoadedDatabase loaded{LoadedPack(releasedPack())};
        const QList<QByteArray> lines = readFixture("v1-database.poses.txt").trimmed().split('\n');
        QCOMPARE(lines.size(), 6);
        for (const QByteArray& line : lines) {
            const QList<QByteArray> words = line.split(' ');
            const runtime::Motion& motion = loaded.motions().at(words[0].toUInt());
            std::vector<Transform> pose(motion.boneCount());
            MotionPlayer(loaded.database(), motion).samplePose(motion.locate(words[1].toDouble()), pose);
            qsizetype word = 2;
            for (const float value : valuesOf(pose))
                QVERIFY2(std::abs(value - words.at(word++).toFloat()) < 2e-5F, words[1]);
        }
    }
};

QTEST_APPLESS_MAIN(MotionTest)
#include "motion_test.moc"
