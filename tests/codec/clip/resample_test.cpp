#include "codec/clip/resample.h"
#include "codec/core/error.h"
#include "tests/support/generated_clips.h"

#include <QTest>

using namespace posepress;
using namespace posepress::testing;

namespace {

constexpr Track slide{Channel::Translation, 0};
constexpr Track spin{Channel::Rotation, 0};

Clip sampled(Curve curve, double fps) {
    return resample(chain({0}), clipOf({std::move(curve)}), fps);
}

float xAt(const Clip& clip, std::size_t frame) {
    return clip.pose(frame)[0].translation.x;
}

double rateOfKeysAt(const std::vector<double>& times) {
    Curve curve{slide, Interpolation::Linear, {}, {}};
    for (const double seconds : times)
        curve.timesSeconds.push_back(static_cast<float>(seconds));
    return inferFrameRate({&curve, 1});
}

std::vector<double> evenTimes(double fps, int first, int last) {
    std::vector<double> times;
    for (int frame = first; frame <= last; ++frame)
        times.push_back(frame / fps);
    return times;
}

} // namespace

class ResampleTest : public QObject {
    Q_OBJECT

private slots:
    void keepsAnEndBetweenSamples() {
        const Clip clip = sampled({slide, Interpolation::Linear, {0, 0.25}, {0, 0, 0, 5, 0, 0}}, 10);
        QCOMPARE(clip.frameCount, 4U);
        QCOMPARE(clip.durationSeconds(), 0.25);
        QCOMPARE(xAt(clip, 2), 4.0F);
        QCOMPARE(xAt(clip, 3), 5.0F);
    }

    void floatTimesAddNoFrame() {
        for (int last = 1; last < 200; ++last) {
            const double end = static_cast<float>(last / 30.0);
            const Clip clip = sampled({slide, Interpolation::Step, {0, end}, {0, 0, 0, 1, 0, 0}}, 30);
            QCOMPARE(clip.frameCount, static_cast<std::size_t>(last) + 1);
            QCOMPARE(clip.lastIntervalFrames, 1.0F);
            QCOMPARE(xAt(clip, clip.frameCount - 2), 0.0F);
            QCOMPARE(xAt(clip, clip.frameCount - 1), 1.0F);
        }
    }

    void holdsOutsideItsKeysAndBetweenSteps() {
        const Clip clip = sampled({slide, Interpolation::Step, {0.2, 0.4}, {3, 0, 0, 7, 0, 0}}, 10);
        QCOMPARE(xAt(clip, 0), 3.0F);
        QCOMPARE(xAt(clip, 3), 3.0F);
        QCOMPARE(xAt(clip, 4), 7.0F);
        QVERIFY(isStepped(clip, slide));
        QVERIFY(!isStepped(clip, spin));
    }

    void scalesCubicTangentsByTheSpan() {
        // Halfway: the mean of the values, plus span * (out - in) / 8 = 0.5 + 2 * (3 + 2) / 8.
        const Clip clip =
            sampled({slide, Interpolation::Cubic, {0, 2}, {9, 0, 0, 0, 0, 0, 3, 0, 0, -2, 0, 0, 1, 0, 0, 9, 0, 0}}, 1);
        QCOMPARE(xAt(clip, 1), 1.75F);
    }

    void turnsTheShorterWayAtConstantSpeed() {
        const TrackValue end = turn(120);
        const Clip clip = sampled({spin, Interpolation::Linear, {0, 1}, {0, 0, 0, 1, 0, 0, -end[2], -end[3]}}, 4);
        for (std::size_t frame = 1; frame <= 4; ++frame) {
            QCOMPARE(clip.pose(frame)[0].rotation.z, turn(30.0 * static_cast<double>(frame))[2]);
            QCOMPARE(clip.pose(frame)[0].rotation.w, turn(30.0 * static_cast<double>(frame))[3]);
        }
    }

    void oneKeyIsOneFrame() {
        const Clip clip = sampled({slide, Interpolation::Linear, {0}, {2, 0, 0}}, 30);
        QCOMPARE(clip.frameCount, 1U);
        QCOMPARE(clip.durationSeconds(), 0.0);
        QCOMPARE(xAt(clip, 0), 2.0F);
    }

    void refusesWhatCannotBeSampled() {
        QVERIFY_THROWS_EXCEPTION(Error, sampled({slide, Interpolation::Linear, {0}, {NAN, 0, 0}}, 30));
        QVERIFY_THROWS_EXCEPTION(Error, sampled({spin, Interpolation::Linear, {0}, {0, 0, 0, 0}}, 30));
        QVERIFY_THROWS_EXCEPTION(Error, sampled({slide, Interpolation::Linear, {1e12}, {0, 0, 0}}, 30));
        QVERIFY_THROWS_EXCEPTION(Error, sampled({slide, Interpolation::Linear, {1}, {0, 0, 0}}, 0));
    }

    void snapsOnlyNearlyWholeRates() {
        QCOMPARE(snapFrameRate(1 / 0.0083333), 120.0);
        QCOMPARE(snapFrameRate(29.97), 29.97);
    }

    void infersTheRateOfKeys() {
        QCOMPARE(rateOfKeysAt(evenTimes(24, 1, 48)), 24.0);
        QCOMPARE(rateOfKeysAt(evenTimes(90, 0, 200)), 90.0);
        QVERIFY(std::abs(rateOfKeysAt(evenTimes(29.97, 0, 300)) - 29.97) < 1e-4);
        QCOMPARE(rateOfKeysAt({0, 5 / 24.0, 7 / 24.0, 1}), 24.0);
        QCOMPARE(rateOfKeysAt({0, 1, 2}), 30.0);
        QCOMPARE(rateOfKeysAt(evenTimes(7, 0, 20)), 35.0);
        QCOMPARE(rateOfKeysAt({0}), 30.0);
    }
};

QTEST_APPLESS_MAIN(ResampleTest)
#include "resample_test.moc"
