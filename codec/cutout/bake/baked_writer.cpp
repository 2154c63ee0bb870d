#include "codec/cutout/bake/baked_writer.h"

#include "codec/cutout/bit_fields.h"
#include "codec/cutout/slot_rows.h"

namespace posepress::cutout {
namespace {

using format::PieceKind;
using format::TimeUnit;
using Codes = std::vector<std::uint64_t>;

std::uint64_t codeOf(std::int64_t number) {
    return static_cast<std::uint64_t>(number < 0 ? -2 * number - 1 : 2 * number);
}

std::uint32_t widthOf(std::uint64_t code, std::uint32_t order) {
    return static_cast<std::uint32_t>(std::bit_width(code + (std::uint64_t{1} << order))) - 1;
}

/// An exponential Golomb code.
void writeCode(ByteWriter& out, std::uint64_t code, std::uint32_t order) {
    const std::uint32_t width = widthOf(code, order);
    for (std::uint32_t zero = order; zero < width; ++zero)
        writeFlag(out, false);
    writeFlag(out, true);
    const std::uint64_t bits = code + (std::uint64_t{1} << order);
    out.writeBits(static_cast<std::uint32_t>(bits), std::min(width, 32U));
    if (width > 32)
        out.writeBits(static_cast<std::uint32_t>(bits >> 32U), width - 32);
}

/// Writes, and gives, the order that makes these codes shortest.
std::uint32_t writeOrder(ByteWriter& out, const Codes& codes, std::uint32_t fieldBits) {
    std::uint32_t best = 0;
    std::size_t fewestBits = ~std::size_t{0};
    for (std::uint32_t order = 0; order < 1U << fieldBits && order <= best + 2; ++order) {
        std::size_t bits = 0;
        for (const std::uint64_t code : codes)
            bits += 2 * widthOf(code, order) - order;
        if (bits < fewestBits) {
            fewestBits = bits;
            best = order;
        }
    }
    out.writeBits(best, fieldBits);
    return best;
}

void writeFrame(ByteWriter& out, float before, float frame, float framesPerSecond) {
    for (const TimeUnit unit : {TimeUnit::Sixteenths, TimeUnit::Ticks}) {
        const double perFrame = unitsPerFrame(unit, framesPerSecond);
        const double units = std::round(frame * perFrame);
        const double added = units - std::floor(before * perFrame);
        if (static_cast<float>(units / perFrame) == frame && added >= 0 && added < 0x1p16) {
            out.writeBits(static_cast<std::uint32_t>(unit), 2);
            return writeCode(out, static_cast<std::uint64_t>(added), format::timeOrder(unit));
        }
    }
    out.writeBits(static_cast<std::uint32_t>(TimeUnit::Float), 2);
    writeFloat(out, frame);
}

void writeShapes(ByteWriter& out, const Deform& deform, double largestStep) {
    const std::uint32_t stepCode = stepCodeFor(largestStep, deform.largestOffset());
    const double step = format::stepSize(stepCode);
    std::vector<std::int64_t> reached(deform.shapes.front().size());
    std::vector<bool> moves;
    Codes codes;
    for (const std::vector<float>& shape : deform.shapes) {
        for (std::size_t i = 0; i < shape.size(); i += 2) {
            const std::int64_t x = std::llround(shape[i] / step), y = std::llround(shape[i + 1] / step);
            moves.push_back(x != reached[i] || y != reached[i + 1]);
            if (moves.back())
                codes.insert(codes.end(), {codeOf(x - reached[i]), codeOf(y - reached[i + 1])});
            reached[i] = x;
            reached[i + 1] = y;
        }
    }
    writeCode(out, deform.shapes.size() - 1, 2);
    out.writeBits(stepCode, format::stepCodeBits);
    const std::uint32_t order = writeOrder(out, codes, format::orderBits);
    auto code = codes.begin();
    for (const bool doesMove : moves) {
        if (writeFlag(out, doesMove)) {
            writeCode(out, *code++, order);
            writeCode(out, *code++, order);
        }
    }
}

void writePieces(ByteWriter& out, const FittedColumn& column, std::span<const std::size_t> posesOfKnots) {
    Codes rises{codeOf(column.first)}, gaps, bends;
    std::size_t pose = 0;
    for (const FittedPiece& piece : column.pieces) {
        if (piece.kind != PieceKind::Jump)
            gaps.push_back(posesOfKnots[piece.endKnot] - pose - 1);
        if (piece.kind != PieceKind::Hold)
            rises.push_back(codeOf(piece.rise));
        if (piece.kind == PieceKind::Cubic)
            bends.insert(bends.end(), {codeOf(piece.bulge), codeOf(piece.twist)});
        pose = posesOfKnots[piece.endKnot];
    }
    out.writeBits(column.stepCode, format::stepCodeBits);
    const std::uint32_t order = writeOrder(out, rises, format::orderBits);
    writeCode(out, column.pieces.size(), 1);
    auto rise = rises.begin(), gap = gaps.begin(), bend = bends.begin();
    writeCode(out, *rise++, order);
    if (column.pieces.empty())
        return;
    const std::uint32_t gapOrder = writeOrder(out, gaps, format::gapOrderBits);
    const std::uint32_t bendOrder = writeOrder(out, bends, format::orderBits);
    for (const FittedPiece& piece : column.pieces) {
        out.writeBits(static_cast<std::uint32_t>(piece.kind), 2);
        if (piece.kind != PieceKind::Jump)
            writeCode(out, *gap++, gapOrder);
        if (piece.kind != PieceKind::Hold)
            writeCode(out, *rise++, order);
        for (int term = 0; term < 2 && piece.kind == PieceKind::Cubic; ++term)
            writeCode(out, *bend++, bendOrder);
    }
}

/// The knots that a piece ends on or a slot changes at become key poses.
std::vector<float> keyPoseFrames(const Animation& animation, const Samples& samples,
                                 std::span<const FittedColumn* const> fits) {
    std::vector<bool> areUsed(samples.knots.size());
    areUsed.front() = areUsed.back() = true;
    for (const FittedColumn* column : fits)
        for (const FittedPiece& piece : column->pieces)
            areUsed[piece.endKnot] = true;
    std::vector<float> switches, frames;
    addSwitchFrames(animation, switches);
    std::ranges::sort(switches);
    for (std::size_t knot = 0; knot < areUsed.size(); ++knot)
        if (const float frame = samples.instants[samples.knots[knot].leaving].frame;
            areUsed[knot] || std::ranges::binary_search(switches, frame))
            frames.push_back(frame);
    return frames;
}

} // namespace

PackEntry writeBaked(const BakedRig& rig, const Animation& animation, const Samples& samples,
                     std::span<const FittedColumn* const> fits, std::span<const double> offsetSteps) {
    const std::vector<float> frames = keyPoseFrames(animation, samples, fits);
    ByteWriter out;
    out.write(format::BakedHeader{format::bakedForm, animation.playCount, animation.framesPerSecond,
                                  static_cast<std::uint32_t>(frames.size())});
    for (std::size_t pose = 1; pose < frames.size(); ++pose)
        writeFrame(out, frames[pose - 1], frames[pose], animation.framesPerSecond);

    auto offsetStep = offsetSteps.begin();
    for (std::size_t mesh = 0; mesh < rig.source.meshes.size(); ++mesh)
        if (writeFlag(out, animation.curves.meshes.contains(mesh)))
            writeShapes(out, animation.curves.meshes.at(mesh), *offsetStep++);

    std::vector<std::size_t> posesOfKnots(samples.knots.size());
    std::ranges::transform(samples.knots, posesOfKnots.begin(), [&](const SampledKnot& knot) {
        return static_cast<std::size_t>(std::ranges::lower_bound(frames, samples.instants[knot.leaving].frame) -
                                        frames.begin());
    });
    std::size_t placeCount = offsetSteps.size();
    for (const std::vector<float>& group : rig.keyed.restValues)
        placeCount += group.size();
    for (std::size_t place = 0, next = 0; place < placeCount; ++place) {
        const FittedColumn* column =
            next < fits.size() && samples.columns[next].place == place ? fits[next++] : nullptr;
        if (writeFlag(out, column && !column->isAtRest()))
            writePieces(out, *column, posesOfKnots);
    }
    writeSlotRows(out, rig.keyed, frames.size(), slotRowsOf(rig.keyed, animation, frames));
    return {runtime::format::EntryKind::CutoutAnimation, animation.name, std::move(out).take()};
}

} // namespace posepress::cutout
