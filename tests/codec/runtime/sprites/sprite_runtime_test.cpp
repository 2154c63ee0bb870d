#include "codec/core/container.h"
#include "codec/sprites/render.h"
#include "tests/codec/sprites/generated_sprites.h"

#include <posepress/format/pack_entries.h>

#include <QFile>
#include <QTest>

#include <cmath>

using namespace posepress;
using namespace posepress::sprites;
using namespace posepress::testing;
using runtime::Playback;
using runtime::SpritePose;
using runtime::SpriteQuad;
using runtime::Status;
using runtime::format::EntryKind;

namespace {

using Bytes = std::vector<std::uint8_t>;

QByteArray fixture(const QString& name) {
    QFile file(FIXTURES_DIR "/" + name);
    return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
}

/// A pack around any bytes, with the right checksums.
Bytes packOf(const Bytes& entry, EntryKind kind = EntryKind::Sprites) {
    const PackEntry only{kind, "sprites", entry};
    return assemblePack({&only, 1});
}

/// All that a game can ask of a pack. It fails if an answer would take the game outside a page, a frame or a list.
Status describeAll(std::span<const std::uint8_t> bytes, QString& text) {
    // At an odd address, and with nothing after it for a sanitizer to overlook.
    Bytes memory(bytes.size() + 1);
    std::ranges::copy(bytes, memory.begin() + 1);
    runtime::Pack pack;
    runtime::Sprites all;
    Status status = pack.open(memory.data() + 1, bytes.size());
    if (status = status == Status::Ok ? all.open(pack) : status; status != Status::Ok)
        return status;

    QTextStream out(&text);
    const auto named = [](std::string_view name) { return QString::fromUtf8(name.data(), std::ssize(name)); };
    const auto require = [](bool holds) {
        if (!holds)
            throw std::runtime_error("a pack that opened is not sound");
    };
    out << "alpha " << static_cast<int>(all.alpha()) << " gutter " << all.gutterPixels() << '\n';
    for (std::uint32_t index = 0; index < all.pageCount(); ++index)
        out << named(all.page(index).fileName) << ' ' << all.page(index).width << ' ' << all.page(index).height << '\n';
    std::vector<SpriteQuad> quads(all.maxQuadCount());
    for (std::uint32_t index = 0; index < all.frameCount(); ++index) {
        const runtime::SpriteFrame frame = all.frame(index);
        const runtime::SpriteChanges changes = all.changes({index - 1}, {index}, nullptr, nullptr, 0);
        out << named(frame.name) << ' ' << frame.width << ' ' << frame.height << " pivot " << frame.pivotX << ' '
            << frame.pivotY << ' ' << frame.durationSeconds << " s, erase " << changes.eraseCount << " draw "
            << changes.drawCount << '\n';
        require(all.quads({index}, quads.data(), all.maxQuadCount()) == frame.quadCount &&
                frame.quadCount <= quads.size());
        for (const SpriteQuad& quad : std::span(quads).first(frame.quadCount)) {
            require(quad.page < all.pageCount() && std::max({quad.uLeft, quad.vTop, quad.uRight, quad.vBottom}) <= 1);
            out << "  page " << quad.page;
            for (const float value :
                 {quad.left, quad.top, quad.right, quad.bottom, quad.uLeft, quad.vTop, quad.uRight, quad.vBottom})
                out << ' ' << value;
            out << '\n';
        }
    }
    for (std::uint32_t index = 0; index < all.animationCount(); ++index) {
        const runtime::SpriteAnimation animation = all.animation(index);
        out << named(animation.name) << " direction " << static_cast<int>(animation.direction) << " repeat "
            << animation.repeatCount << ' ' << animation.durationSeconds << " s:";
        for (int tenth = -1; tenth < 12; ++tenth) {
            const std::uint32_t frame = all.frameAt(index, tenth / 10.0);
            require(frame < all.frameCount());
            out << ' ' << frame;
        }
        out << '\n';
    }
    return status;
}

Status statusOf(std::span<const std::uint8_t> bytes) {
    QString ignored;
    return describeAll(bytes, ignored);
}

} // namespace

class SpriteRuntimeTest : public QObject {
    Q_OBJECT

    const QByteArray releasedFile_ = fixture("v1-sprites.ppk");
    const Bytes released_{releasedFile_.begin(), releasedFile_.end()};

    [[nodiscard]] Bytes releasedEntry() const {
        const LoadedPack pack(released_);
        const runtime::format::Bytes data = runtime::format::EntryList(pack.pack(), EntryKind::Sprites).data(0);
        return {data.data, data.data + data.size};
    }

private slots:
    void aReleasedPackGivesTheSameValues() {
        QString text;
        QCOMPARE(describeAll(released_, text), Status::Ok);
        QCOMPARE(text, QString(fixture("v1-sprites.txt")));
    }

    void findsTheFrameForATime() {
        SpriteSet set = stillLegs(4);
        set.frames[1].durationMicroseconds = 250'000;
        set.animations = {{"forward", {0, 1, 2}},
                          {"reverse", {0, 1, 2}, Direction::Reverse, 3},
                          {"bounce", {0, 1, 2, 3}, Direction::PingPong},
                          {"back", {0, 1, 2}, Direction::PingPongReverse}};
        const Atlas atlas = compress(set, {}).atlas;
        const runtime::Sprites& all = atlas.sprites;
        const auto framesOf = [&](std::string_view name) {
            const auto animation = static_cast<std::uint32_t>(all.findAnimation(name));
            QString frames;
            for (std::uint32_t step = 0; step < all.animation(animation).stepCount; ++step)
                frames += QString::number(all.frameOfStep(animation, step));
            return frames;
        };
        QCOMPARE(framesOf("reverse"), "210");
        QCOMPARE(framesOf("bounce"), "012321");
        QCOMPARE(framesOf("back"), "2101");
        QCOMPARE(all.animation(0).durationSeconds, 0.45);
        QCOMPARE(all.animation(1).repeatCount, 3U);
        for (const auto& [seconds, looped, clamped] : {std::tuple(0.0, 0U, 0U),
                                                       {0.0999, 0U, 0U},
                                                       {0.1, 1U, 1U},
                                                       {0.35, 2U, 2U},
                                                       {0.45, 0U, 2U},
                                                       {450.1, 1U, 2U},
                                                       {-0.01, 2U, 0U},
                                                       {NAN, 0U, 0U},
                                                       {INFINITY, 0U, 2U}}) {
            QCOMPARE(all.frameAt(0, seconds), looped);
            QCOMPARE(all.frameAt(0, seconds, Playback::Clamp), clamped);
        }
        QCOMPARE(all.findFrame("frame3"), 3);
        QCOMPARE(all.findAnimation("forwar"), runtime::notFound);
        QCOMPARE(all.quads({all.frameAt(static_cast<std::uint32_t>(runtime::notFound), 0)}, nullptr, 0), 0U);
    }

    void flipsAboutThePivot() {
        SpriteSet set = shuffledParts(4);
        for (Frame& frame : set.frames)
            frame.pivot = {7, 3};
        const Atlas atlas = compress(set, {}).atlas;
        const View view{{200, 160}, 100, 80};
        for (std::uint32_t frame = 0; frame < set.frames.size(); ++frame) {
            Image upright(view.target);
            upright.paste(set.frames[frame].image, 93, 77);
            for (const Flip flip : allFlips)
                QVERIFY(renderPose(atlas, {frame, flip}, view) == upright.cropped(upright.rect(), flip));
        }
    }

    void changesTurnAnyPoseIntoAnyOther() {
        const View view{{110, 100}, 55, 50};
        const Image clear({1, 1});
        std::uint32_t keptCount = 0;
        for (unsigned seed = 0; seed < 12; ++seed) {
            const Atlas atlas =
                compress(shuffledParts(seed), {.method = seed % 2 == 0 ? Method::Auto : Method::Grid}).atlas;
            const runtime::Sprites& all = atlas.sprites;
            std::vector<SpriteQuad> erase(all.maxQuadCount());
            std::vector<SpriteQuad> draw(all.maxQuadCount());
            std::minstd_rand random(seed + 1);
            Image screen(view.target);
            SpritePose shown;
            for (int step = 0; step < 25; ++step) {
                const SpritePose next{static_cast<std::uint32_t>(random() % (all.frameCount() + 1)),
                                      allFlips[step / 7]};
                const auto [eraseCount, drawCount] =
                    all.changes(shown, next, erase.data(), draw.data(), all.maxQuadCount());
                for (const SpriteQuad& quad : std::span(erase).first(eraseCount))
                    drawQuad(screen, {quad.left, quad.top, quad.right, quad.bottom, 0, 0, 1, 1}, clear, view);
                for (const SpriteQuad& quad : std::span(draw).first(drawCount))
                    drawQuad(screen, quad, atlas.pages[quad.page], view);
                QVERIFY(screen == renderPose(atlas, next, view));
                QCOMPARE(all.changes(next, next, nullptr, nullptr, 0).drawCount, 0U);
                keptCount += all.frame(next.frame).quadCount - drawCount;
                shown = next;
            }
        }
        QVERIFY(keptCount > 100);
    }

    void writesNoMoreThanThereIsRoomFor() {
        const Atlas atlas = compress(stillLegs(1), {.method = Method::Grid}).atlas;
        std::array<SpriteQuad, 3> quads{};
        QCOMPARE(atlas.sprites.quads({0}, quads.data(), 2), 48U);
        QVERIFY(quads[1].right > quads[1].left && quads[2].right == quads[2].left);
    }

    void tellsOtherAndNewerPacksFromDamagedOnes() {
        Bytes entry = releasedEntry();
        QCOMPARE(statusOf(packOf(entry, EntryKind::CutoutRig)), Status::OtherContent);
        entry.push_back(7);
        QCOMPARE(statusOf(packOf(entry)), Status::Ok);
        ++entry[0];
        QCOMPARE(statusOf(packOf(entry)), Status::NewerVersion);
    }

    void refusesAPageOutsideItsFolder() {
        Bytes entry = releasedEntry();
        entry.at(std::string(entry.begin(), entry.end()).find("atlas-0")) = '/';
        QCOMPARE(statusOf(packOf(entry)), Status::Malformed);
    }

    void refusesEveryTruncation() {
        for (std::size_t size = 0; size < released_.size(); ++size)
            QVERIFY(statusOf(std::span(released_).first(size)) != Status::Ok);
        for (Bytes entry = releasedEntry(); !entry.empty();) {
            entry.pop_back();
            QCOMPARE(statusOf(packOf(entry)), Status::Malformed);
        }
    }

    void survivesCorruptionBehindGoodChecksums() {
        std::minstd_rand random;
        const Bytes intact = releasedEntry();
        int openedCount = 0;
        constexpr int trials = 4000;
        for (int trial = 0; trial < trials; ++trial) {
            Bytes entry = intact;
            for (int change = 0; change <= trial % 3; ++change) {
                std::uint8_t& byte = entry[random() % entry.size()];
                byte = static_cast<std::uint8_t>(trial % 2 == 0 ? random() : byte ^ 1U << random() % 8);
            }
            openedCount += statusOf(packOf(entry)) == Status::Ok;
        }
        QVERIFY(openedCount > 0 && openedCount < trials);
    }
};

QTEST_APPLESS_MAIN(SpriteRuntimeTest)
#include "sprite_runtime_test.moc"
