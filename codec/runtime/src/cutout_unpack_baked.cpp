// Turns an animation's entry in the baked form into pieces, in order of time.
#include "cutout_unpack.h"

#include <utility>

namespace posepress::runtime::format::cutout {
namespace {

class BakedUnpacker : AnimationUnpacker {
public:
    using AnimationUnpacker::AnimationUnpacker;

    LoadStatus unpack(Bytes entry) noexcept {
        const auto header = load<BakedHeader>(entry.data);
        bits_ = {entry.data + sizeof header, entry.size - sizeof header};
        // Each key pose, column and mesh takes a bit, so these bound what is allocated before it is read.
        const std::uint64_t leastBits = std::uint64_t{header.poseCount} + rig_.laneCount + rig_.meshCount;
        if (leastBits > bits_.left() || entry.size >= 1U << 28U)
            return Status::Malformed;
        return finish(start(header, entry.size) && readFrames() && readDeforms() && readColumns());
    }

private:
    bool readFrames() noexcept {
        float* frames = addFrames();
        for (std::uint32_t pose = 1; frames != nullptr && pose < animation_.poseCount; ++pose) {
            const auto unit = static_cast<TimeUnit>(bits_.read(2));
            if (unit == TimeUnit::Float) {
                frames[pose] = bits_.readFloat();
            } else {
                const double perFrame = unitsPerFrame(unit, animation_.framesPerSecond);
                const auto units = static_cast<double>(bits_.readCode(timeOrder(unit)));
                frames[pose] =
                    static_cast<float>(std::min((std::floor(frames[pose - 1] * perFrame) + units) / perFrame, 1e30));
            }
            if (unit > TimeUnit::Float || !(frames[pose] > frames[pose - 1] && std::isfinite(frames[pose])))
                return false;
        }
        animation_.frames = frames;
        return frames != nullptr;
    }

    bool readDeform(Deform& deform) noexcept {
        const std::uint32_t size = rig_.meshes[deform.mesh].offsetCount;
        const std::uint64_t keyCount = bits_.readCode(2) + 1;
        const double step = stepSize(bits_.read(stepCodeBits));
        const std::uint32_t order = bits_.read(orderBits);
        if (size == 0 || keyCount > bits_.left() / (size / 2) || keyCount > 1U << 20U)
            return false;
        auto* keys = add<float>(memory_, keyCount * size);
        auto* steps = add<double>(passing_, size);
        if (keys == nullptr || steps == nullptr)
            return false;
        deform.keyCount = static_cast<std::uint32_t>(keyCount);
        deform.keys = keys;
        for (std::uint32_t key = 0; key < keyCount; ++key) {
            for (std::uint32_t offset = 0; offset < size; offset += 2) {
                const bool moves = bits_.read(1) != 0;
                for (std::uint32_t axis = offset; axis < offset + 2; ++axis)
                    *keys++ = static_cast<float>(step * (steps[axis] += moves ? bits_.readSigned(order) : 0));
            }
        }
        return true;
    }

    bool readDeforms() noexcept {
        auto* deforms = add<Deform>(passing_, rig_.meshCount);
        std::uint32_t& count = animation_.baked.deformCount;
        for (std::uint32_t mesh = 0; deforms != nullptr && mesh < rig_.meshCount; ++mesh) {
            deforms[count].mesh = mesh;
            if (bits_.read(1) != 0 && !readDeform(deforms[count++]))
                return false;
        }
        auto* kept = add<Deform>(memory_, count);
        if (!isOutOfMemory_)
            std::copy_n(deforms, count, kept);
        animation_.baked.deforms = kept;
        return !isOutOfMemory_;
    }

    /// Only counts, in the run's `end`, until there are pieces to fill.
    void addPiece(std::uint32_t pose, const Piece& piece) noexcept {
        const std::uint32_t place = runs_[pose].end++;
        if (pieces_ != nullptr)
            pieces_[place] = piece;
    }

    bool readColumn(std::uint32_t value) noexcept {
        if (bits_.read(1) == 0)
            return true;
        const double step = stepSize(bits_.read(stepCodeBits));
        const std::uint32_t order = bits_.read(orderBits);
        const std::uint64_t pieceCount = bits_.readCode(1);
        double steps = bits_.readSigned(order);
        const auto reached = [&] { return static_cast<float>(rig_.restValues[value] + step * steps); };
        bases_[value] = reached();
        if (pieceCount == 0)
            return true;

        const std::uint32_t poseOrder = bits_.read(gapOrderBits);
        const std::uint32_t curveOrder = bits_.read(orderBits);
        const float* frames = animation_.frames;
        std::uint32_t pose = 0;
        for (std::uint64_t index = 0; index < pieceCount && !bits_.isOverrun(); ++index) {
            const auto kind = static_cast<PieceKind>(bits_.read(2));
            const std::uint64_t end = kind == PieceKind::Jump ? pose : pose + 1 + bits_.readCode(poseOrder);
            if (end >= animation_.poseCount)
                return false;
            const double rise = kind == PieceKind::Hold ? 0 : bits_.readSigned(order);
            const double bulge = kind == PieceKind::Cubic ? 4 * bits_.readSigned(curveOrder) : 0;
            const double twist = kind == PieceKind::Cubic ? 10 * bits_.readSigned(curveOrder) : 0;
            const auto term = [step](double inSteps) { return static_cast<float>(step * inSteps); };
            if (kind != PieceKind::Jump)
                addPiece(pose, {value,
                                frames[pose],
                                1 / (frames[end] - frames[pose]),
                                {reached(), term(rise + bulge + twist), term(-bulge - 3 * twist), term(2 * twist)}});
            steps += rise;
            pose = static_cast<std::uint32_t>(end);
        }
        addPiece(pose, {value, frames[pose], 0, {reached()}});
        ++animation_.baked.movingCount;
        if (const std::uint32_t firstColour = rig_.groups[Colours].first;
            value >= firstColour && value < rig_.firstCursor)
            animation_.groups[Colours].movingCount = roundUp(value - firstColour + 1, blockValues);
        return true;
    }

    bool walkColumns() noexcept {
        animation_.baked.movingCount = 0;
        bool isSound = true;
        for (std::uint32_t group = 0; group < groupCount; ++group) {
            const GroupLayout& layout = rig_.groups[group];
            for (std::uint32_t channel = 0; channel < channelCounts[group]; ++channel) {
                for (std::uint32_t lane = 0; lane < layout.laneCount; ++lane)
                    isSound = isSound && readColumn(layout.first + channel * layout.stride + lane);
            }
        }
        for (std::uint32_t index = 0; index < animation_.baked.deformCount; ++index)
            isSound = isSound && readColumn(rig_.firstCursor + animation_.baked.deforms[index].mesh);
        return isSound && !bits_.isOverrun();
    }

    bool readColumns() noexcept {
        BakedKeys& baked = animation_.baked;
        baked.bases = bases_ = add<float>(memory_, rig_.valueCount);
        baked.runs = runs_ = add<PieceRun>(memory_, animation_.poseCount);
        if (isOutOfMemory_)
            return false;
        std::copy_n(rig_.restValues, rig_.valueCount, bases_);
        animation_.groups[Colours].bases = bases_ + rig_.groups[Colours].first;
        const BitReader firstColumn = bits_;
        if (!walkColumns())
            return false;
        std::uint32_t pieceCount = 0;
        for (std::uint32_t pose = 0; pose < animation_.poseCount; ++pose)
            pieceCount += std::exchange(runs_[pose].end, pieceCount);
        baked.pieces = pieces_ = add<Piece>(memory_, pieceCount);
        bits_ = firstColumn;
        return pieces_ != nullptr && walkColumns() && addCheckpoints(pieceCount);
    }

    /// One whenever as many pieces have begun as there are values that move. Together they are then no larger than a
    /// list of all pieces, and a pose evaluates fewer than two pieces for each value.
    bool addCheckpoints(std::uint32_t pieceCount) noexcept {
        const std::uint32_t movingCount = animation_.baked.movingCount;
        auto* checkpoints = add<std::uint32_t>(memory_, pieceCount);
        auto* latest = add<std::uint32_t>(passing_, rig_.valueCount);
        if (isOutOfMemory_)
            return false;
        animation_.baked.checkpoints = checkpoints;
        PieceRun run;
        for (std::uint32_t pose = 0; pose < animation_.poseCount; ++pose) {
            for (; run.end < runs_[pose].end; ++run.end)
                latest[pieces_[run.end].value] = run.end;
            if (run.end - run.first >= movingCount) {
                run.checkpoint += pose == 0 ? 0 : movingCount;
                run.first = run.end;
                // Every value that moves has one piece at the first key pose.
                for (std::uint32_t index = 0; index < movingCount; ++index)
                    checkpoints[run.checkpoint + index] = latest[pieces_[index].value];
            }
            runs_[pose] = run;
        }
        return true;
    }

    float* bases_ = nullptr;
    PieceRun* runs_ = nullptr;
    Piece* pieces_ = nullptr;
};

} // namespace

LoadStatus unpackBaked(Bytes entry, const RigData& rig, AnimationData& animation, detail::Blocks& memory,
                       const Allocator& allocator) noexcept {
    return BakedUnpacker(rig, animation, memory, allocator).unpack(entry);
}

} // namespace posepress::runtime::format::cutout
