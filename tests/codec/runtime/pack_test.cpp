#include "codec/clip/resample.h"
#include "tests/support/damaged_packs.h"
#include "tests/support/decoded_clips.h"
#include "tests/support/generated_clips.h"
#include "tests/support/prepared_clips.h"

#include <posepress/format/pack.h>

#include <QTest>

using namespace posepress;
using namespace posepress::testing;
using namespace runtime::format;
using runtime::Status;

namespace {

using Bytes = std::vector<std::uint8_t>;

/// With marks for its frames and with keyed tracks.
Bytes unevenPack() {
    const Library library({unevenlyKeyed()});
    return compressAfresh({&library, {0}}).bytes;
}

Bytes smallPack(Codec codec) {
    const Library library({everyKindOfTrack(codec == Codec::Adaptive ? 80 : 4)});
    return compressAfresh({&library, {0}, settingsFor(codec)}).bytes;
}

} // namespace

class PackTest : public QObject {
    Q_OBJECT

private slots:
    void theChecksumIsCrc32() {
        QCOMPARE(checksum(reinterpret_cast<const std::uint8_t*>("123456789"), 9), 0xCBF43926U);
    }

    void findsThingsByName() {
        const LoadedPack loaded(smallPack(Codec::Raw));
        const runtime::Skeleton& skeleton = loaded.skeleton();
        QCOMPARE(skeleton.findBone("prop"), 11);
        QCOMPARE(skeleton.findBone("pro"), runtime::notFound);
        QCOMPARE(skeleton.parent(11), 10);
        QCOMPARE(skeleton.parent(0), runtime::notFound);
        QVERIFY(skeleton.morphName(2) == "frown");
        QCOMPARE(skeleton.morphBone(2), 3U);
        runtime::Clip clip;
        QCOMPARE(loaded.pack().openClip("clip", clip), Status::Ok);
        QCOMPARE(loaded.pack().openClip("other", clip), Status::NoSuchClip);
        QCOMPARE(loaded.pack().openClip(1U, clip), Status::NoSuchClip);
    }

    void saysWhenAPackIsNewer() {
        Bytes bytes = smallPack(Codec::Raw);
        ++bytes[offsetof(PackHeader, version)];
        QCOMPARE(playFenced(bytes), Status::NewerVersion);
    }

    void oneClipOpensWithoutTheOthers() {
        const Library library({swayingFigure(4, 9), swayingFigure(4, 9)});
        Bytes bytes = compressAfresh({&library, {0, 1}}).bytes;
        bytes[bytes.size() - paddingBytes - 1] ^= 1U;
        runtime::Pack pack;
        runtime::Clip clip;
        QCOMPARE(pack.open(bytes.data(), bytes.size()), Status::Ok);
        QCOMPARE(pack.openClip(0U, clip), Status::Ok);
        QCOMPARE(pack.openClip(1U, clip), Status::ChecksumMismatch);
    }

    void refusesEveryTruncationAndEveryChangedByte() {
        for (const CodecInfo& info : codecs()) {
            QCOMPARE(playFenced(smallPack(info.codec)), Status::Ok);
            QCOMPARE(findUnnoticedDamage(smallPack(info.codec)), std::nullopt);
        }
    }

    void marksEventsAndRootMotionAreCheckedToo() {
        const Bytes pack = packWithExtras();
        QCOMPARE(playFenced(pack), Status::Ok);
        QCOMPARE(findUnnoticedDamage(pack), std::nullopt);
        const auto [played, refused] = playWithEachByteDamaged(pack);
        QVERIFY(played > 1000 && refused > 100);
    }

    void damageBehindValidChecksumsStaysInBounds() {
        for (const CodecInfo& info : codecs()) {
            const auto [played, refused] = playWithEachByteDamaged(smallPack(info.codec));
            QVERIFY(played > 1000 && refused > 100);
        }
        const auto [played, refused] = playWithEachByteDamaged(unevenPack());
        QVERIFY(played > 1000 && refused > 100);
    }
};

QTEST_APPLESS_MAIN(PackTest)
#include "pack_test.moc"
