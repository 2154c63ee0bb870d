#include "app/document/clips/clip_document.h"
#include "app/document/clips/comparison.h"
#include "app/document/clips/project_edits.h"
#include "app/document/common/playback_clock.h"
#include "codec/clip/resample.h"
#include "codec/core/error.h"
#include "tests/support/generated_clips.h"

#include <QSemaphore>
#include <QSignalSpy>
#include <QTest>
#include <QUndoStack>

using namespace posepress;

namespace {

constexpr int patienceMs = 60'000;

/// Two clips at 30 fps, the second half as long as the first.
Library figureClips(std::size_t frameCount = 31) {
    Asset asset = testing::swayingFigure(12, frameCount);
    asset.file = "figure.glb";
    asset.clips.push_back(asset.clips.front());
    asset.clips.back().name = "half";
    asset.clips.back().durationSeconds /= 2;
    return Library({asset});
}

ClipDocument::Reading figure(std::size_t frameCount = 31) {
    return {{{"figure.glb"}}, {std::make_shared<const PreparedClips>(figureClips(frameCount), Recipe())}};
}

void setRotationBits(ClipDocument& document, int bits) {
    CompressionSettings settings = document.settings();
    settings.quantizedBits.rotation = bits;
    document.changeSettings("Bits", settings);
}

std::shared_ptr<const runtime::Clip> oneSecondClip() {
    const auto original = sampleClip({std::make_shared<const Library>(figureClips()), 0}, {}).original;
    return {original, &original->compressed.player()};
}

} // namespace

class DocumentTest : public QObject {
    Q_OBJECT

private slots:
    void aJobDropsTheResultOfAnAbandonedTask() {
        QSemaphore release;
        QList<int> delivered;
        const auto deliver = [&](int value) { delivered.append(value); };
        {
            Job job;
            const auto slow = [&](const Work&) { return release.tryAcquire(1, patienceMs) ? 1 : 0; };
            job.start({}, slow, deliver);
            job.start(
                {}, [](const Work&) { return 2; }, deliver);
            QTRY_VERIFY_WITH_TIMEOUT(!job.isRunning(), patienceMs);
            release.release();
            // Once its threads are idle, whatever it has posted is in the queue.
            job.waitForTasks();
            QCoreApplication::processEvents();
            QCOMPARE(release.available(), 0);
        }
        QCOMPARE(delivered, QList{2});
    }

    void aJobReportsFailureButNotCancelling() {
        Job job;
        const QSignalSpy failures(&job, &Job::failed);
        const auto unreachable = [](int) { QFAIL("Neither task has a result"); };
        const auto endless = [](const Work& work) -> int {
            for (;;)
                work.throwIfCancelled();
        };
        job.start({}, endless, unreachable);
        job.cancel();
        QTRY_VERIFY_WITH_TIMEOUT(!job.isRunning(), patienceMs);
        QVERIFY(failures.isEmpty());

        job.start(
            {}, [](const Work&) -> int { throw Error("a.bvh: cut short"); }, unreachable);
        QTRY_COMPARE_WITH_TIMEOUT(failures.size(), 1, patienceMs);
        QCOMPARE(failures[0][0].toString(), "a.bvh: cut short");
    }

    void eachDragIsOneUndoStep() {
        ClipDocument document;
        document.open(figure());
        for (const auto& drag : {std::vector{15, 12, 9}, std::vector{8, 4}, std::vector{5, 6, 4}}) {
            document.beginDrag();
            for (const int bits : drag)
                setRotationBits(document, bits);
            document.endDrag();
        }
        // The last drag ended where it began.
        QCOMPARE(document.undoStack().count(), 2);
        document.undoStack().undo();
        QCOMPARE(document.settings().quantizedBits.rotation, 9);
        document.undoStack().undo();
        QCOMPARE(document.project(), figure().project);
    }

    void aFailedChangeOfUnitChangesNothing() {
        ClipDocument document;
        document.open(figure());
        const QSignalSpy failures(&document.sourcesJob(), &Job::failed);
        document.changeUnit(0.01);
        QTRY_COMPARE_WITH_TIMEOUT(failures.size(), 1, patienceMs);
        QVERIFY(failures[0][0].toString().contains("figure.glb"));
        QCOMPARE(document.project(), figure().project);
    }

    void removingEveryPackedClipDoesNotPackTheRest() {
        Asset removed = testing::swayingFigure(12, 2);
        removed.file = "jump.glb";
        removed.clips[0].name = "jump";
        const Library both({figureClips().assets()[0], removed});
        const auto afterRemoving = [&](const std::vector<ClipRef>& clips) {
            ClipProject project{{"figure.glb", "jump.glb"}, {ChooseClips{clips}}, {}, {{{"jump"}, {}}}};
            takeSources(project, both, {{"figure.glb"}});
            return std::to_string(project.clipOverrides.size()) + " " + findStep<ChooseClips>(project.recipe)->text();
        };
        QCOMPARE(afterRemoving({{"jump"}}), "0 jump");
        QCOMPARE(afterRemoving({{"half"}, {"jump"}}), "0 half");
    }

    void onlyAffectedCodecsAreEncodedAgain() {
        ClipDocument document;
        const Comparison comparison(document);
        document.open(figure());
        QTRY_VERIFY_WITH_TIMEOUT(comparison.isSettled(), patienceMs);
        const std::size_t bytesBefore = comparison.result(Codec::Quantized)->compressed.figures.bytes;

        QList<Codec> encoded;
        connect(&comparison, &Comparison::resultChanged,
                [&](ClipMethod method) { encoded.append(std::get<Codec>(method)); });
        document.chooseCodec(Codec::Raw);
        setRotationBits(document, 6);
        QTRY_VERIFY_WITH_TIMEOUT(comparison.isSettled(), patienceMs);
        QCOMPARE(encoded, QList{Codec::Quantized});
        QVERIFY(comparison.result(Codec::Quantized)->compressed.figures.bytes < bytesBefore);
    }

    void resultsKeepComingWhileSettingsKeepChanging() {
        ClipDocument document;
        const Comparison comparison(document);
        document.open(figure(3000));
        QTRY_VERIFY_WITH_TIMEOUT(comparison.isSettled(), patienceMs);

        const QSignalSpy results(&comparison, &Comparison::resultChanged);
        const QDeadlineTimer deadline(patienceMs);
        for (int move = 0; results.size() < 3 && !deadline.hasExpired(); ++move) {
            setRotationBits(document, 4 + move % 20);
            QCoreApplication::processEvents();
        }
        QVERIFY(results.size() >= 3);

        setRotationBits(document, 2);
        QTRY_VERIFY_WITH_TIMEOUT(comparison.isSettled(), patienceMs);
        QCOMPARE(comparison.result(Codec::Quantized)->settings.quantizedBits.rotation, 2);
    }

    void resultsNeverBelongToAnotherClip() {
        ClipDocument document;
        const Comparison comparison(document);
        connect(&comparison, &Comparison::resultChanged, [&](ClipMethod method) {
            QCOMPARE(comparison.result(method)->compressed.figures.name, comparison.sampled()->clip.name);
        });
        document.open(figure(301));
        for (std::size_t move = 0; move < 40; ++move) {
            document.setCurrentClip(move % 2);
            // Each change comes at another stage of the work on the one before.
            for (std::size_t turn = 0; turn < move % 7 && !comparison.isSettled(); ++turn)
                QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        QTRY_VERIFY_WITH_TIMEOUT(comparison.isSettled(), patienceMs);
        for (const CodecInfo& info : codecs())
            QCOMPARE(comparison.result(info.codec)->compressed.figures.name, "half");
    }

    void theTravellingBoneIsTheOneThatMoves() {
        const Rig rig = testing::chain({0, 1, 1, 1});
        const auto walk = [](double seconds) { return TrackValue{static_cast<float>(seconds), 0, 0}; };
        const auto fly = [](double seconds) { return TrackValue{static_cast<float>(9 * seconds), 0, 0}; };
        const SourceClip source = testing::clipOf({testing::baked({Channel::Translation, 1}, 9, 30, walk),
                                                   testing::baked({Channel::Translation, 3}, 9, 30, fly)});
        QCOMPARE(findTravellingBone(rig, resample(rig, source)), 1U);
    }

    void theClockLoopsOrStopsAtTheEnd() {
        PlaybackClock clock;
        clock.setTimeline(Timeline::ofClip(oneSecondClip()));
        clock.setSpeed(2);
        clock.setPlaying(true);
        clock.advance(0.625);
        QCOMPARE(clock.seconds(), 0.25);

        clock.setEnding(runtime::Playback::Clamp);
        clock.advance(0.5);
        QCOMPARE(clock.playhead().frame, 30U);
        QVERIFY(!clock.isPlaying());
        clock.setPlaying(true);
        QCOMPARE(clock.seconds(), 0.0);
    }

    void theClockRestsOnWholeFrames() {
        PlaybackClock clock;
        clock.setTimeline(Timeline::ofClip(oneSecondClip()));
        clock.setPlaying(true);
        clock.advance(0.11);
        clock.step(-1);
        QVERIFY(!clock.isPlaying());
        QCOMPARE(clock.playhead().frame, 2U);
        QCOMPARE(clock.playhead().blend, 0.0F);
        clock.step(-3);
        QCOMPARE(clock.playhead().frame, 30U);
    }
};

QTEST_GUILESS_MAIN(DocumentTest)
#include "document_test.moc"
