#include "codec/clip/resample.h"
#include "codec/runtime/src/bytes.h"
#include "codec/runtime/src/pack_format.h"
#include "tests/support/decoded_clips.h"
#include "tests/support/generated_clips.h"

#include <QTest>

#include <random>
#include <sys/mman.h>

using namespace posepress;
using namespace posepress::testing;
using namespace runtime::format;
using runtime::Status;

namespace {

using Bytes = std::vector<std::uint8_t>;

Bytes smallPack(Codec codec) {
    const Library library({everyKindOfTrack(codec == Codec::Adaptive ? 80 : 4)});
    return compressPack({&library, {0}, settingsFor(codec)}).bytes;
}

/// Memory that ends at a page which cannot be read, so that reading past a pack's end crashes the test.
class FencedMemory {
public:
    FencedMemory()
        : start_(static_cast<std::uint8_t*>(
              mmap(nullptr, 2 * size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))) {
        mprotect(start_ + size, size, PROT_NONE);
    }
    ~FencedMemory() { munmap(start_, 2 * size); }
    Q_DISABLE_COPY_MOVE(FencedMemory)

    /// Opens the bytes as a game would, and samples whatever opens.
    Status play(std::span<const std::uint8_t> bytes) {
        runtime::Pack pack;
        runtime::Clip clip;
        Status status = pack.open(std::copy_backward(bytes.begin(), bytes.end(), start_ + size), bytes.size());
        if (status == Status::Ok)
            status = pack.openClip(0U, clip);
        if (status != Status::Ok)
            return status;
        std::vector<Matrix> world(clip.boneCount());
        for (const double share : {0.0, 0.37, 0.99, 1.0}) {
            for (const auto decoder : {runtime::Decoder::Fastest, runtime::Decoder::Portable}) {
                const runtime::Playhead playhead = clip.locate(share * clip.durationSeconds());
                pack.skeleton().localToWorld(poseAt(clip, playhead, decoder).data(), world.data());
                std::ignore = weightsAt(clip, playhead, decoder);
                std::ignore = clip.sampleBone(playhead, clip.boneCount() - 1, decoder);
            }
        }
        return status;
    }

private:
    static constexpr std::size_t size = 1 << 16;
    std::uint8_t* start_;
};

/// Gives a damaged pack the checksums of its new bytes, with its parts where they are in the intact one.
void mendChecksums(Bytes& damaged, const Bytes& intact) {
    const auto entry = [&](std::size_t index) { return load<Entry>(&intact[sizeof(PackHeader)], index); };
    const auto store = [&](std::size_t offset, std::size_t begin, std::size_t end) {
        const std::uint32_t sum = checksum(&damaged[begin], end - begin);
        std::memcpy(&damaged[offset], &sum, sizeof sum);
    };
    const std::size_t data = sizeof(PackHeader) + 2 * sizeof(Entry) + entry(1).nameEnd;
    const std::size_t firstSum = sizeof(PackHeader) + offsetof(Entry, dataChecksum);
    store(firstSum, data, data + entry(0).dataEnd);
    store(firstSum + sizeof(Entry), data + entry(0).dataEnd, data + entry(1).dataEnd);
    store(offsetof(PackHeader, checksum), checksumStart, data);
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
        QCOMPARE(memory_.play(bytes), Status::NewerVersion);
    }

    void oneClipOpensWithoutTheOthers() {
        const Library library({swayingFigure(4, 9), swayingFigure(4, 9)});
        Bytes bytes = compressPack({&library, {0, 1}}).bytes;
        bytes[bytes.size() - paddingBytes - 1] ^= 1U;
        runtime::Pack pack;
        runtime::Clip clip;
        QCOMPARE(pack.open(bytes.data(), bytes.size()), Status::Ok);
        QCOMPARE(pack.openClip(0U, clip), Status::Ok);
        QCOMPARE(pack.openClip(1U, clip), Status::ChecksumMismatch);
    }

    void refusesEveryTruncationAndEveryChangedByte() {
        for (const CodecInfo& info : codecs()) {
            Bytes bytes = smallPack(info.codec);
            QCOMPARE(memory_.play(bytes), Status::Ok);
            for (std::size_t index = 0; index < bytes.size(); ++index) {
                QCOMPARE(memory_.play(std::span(bytes).first(index)), index < 4 ? Status::NotAPack : Status::CutShort);
                bytes[index] ^= 0x10U;
                QVERIFY(memory_.play(bytes) != Status::Ok);
                bytes[index] ^= 0x10U;
            }
        }
    }

    void damageBehindValidChecksumsStaysInBounds() {
        std::mt19937 random(5);
        for (const CodecInfo& info : codecs()) {
            const Bytes intact = smallPack(info.codec);
            int played = 0;
            int refused = 0;
            for (std::size_t trial = 0; trial < 4 * intact.size(); ++trial) {
                Bytes damaged = intact;
                damaged[trial / 4] = static_cast<std::uint8_t>(trial % 4 == 0 ? 0 : trial % 4 == 1 ? 255 : random());
                mendChecksums(damaged, intact);
                const Status status = memory_.play(damaged);
                played += status == Status::Ok ? 1 : 0;
                refused += status == Status::Malformed ? 1 : 0;
            }
            QVERIFY(played > 1000 && refused > 100);
        }
    }

private:
    FencedMemory memory_;
};

QTEST_APPLESS_MAIN(PackTest)
#include "pack_test.moc"
