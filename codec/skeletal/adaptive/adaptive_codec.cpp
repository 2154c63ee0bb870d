#include "codec/skeletal/adaptive/adaptive_codec.h"

#include "codec/clip/error_map.h"
#include "codec/clip/shell.h"
#include "codec/core/error.h"
#include "codec/core/loaded_pack.h"
#include "codec/skeletal/adaptive/encode_attempt.h"
#include "codec/skeletal/overrides.h"
#include "codec/skeletal/pack_writer.h"

namespace posepress {
namespace {

using adaptive::Goal;

/// A game computes object space in floats, which cannot place a point more finely than half their spacing there.
/// Rounded up to two digits, since the user is to type it in.
double finestToleranceMm(double furthestMetres) {
    const double halfSpacingMm = std::ldexp(1000.0, std::ilogb(std::max(furthestMetres, 1e-30)) - 24);
    const double perDigit = std::pow(10.0, 1 - std::floor(std::log10(halfSpacingMm)));
    return std::ceil(halfSpacingMm * perDigit) / perDigit;
}

/// Raises the tolerances that floats cannot hold, and tells of the bone that goes furthest among those.
std::optional<Shortfall> raiseUnattainable(const Rig& rig, const Clip& clip, std::span<const Shell> boneShells,
                                           std::span<double> limitsMm) {
    std::vector<double> furthestMetres(rig.bones.size());
    std::vector<std::size_t> furthestFrames(rig.bones.size());
    std::vector<Affine> world(rig.bones.size());
    for (std::size_t frame = 0; frame < clip.frameCount; ++frame) {
        toWorld(rig, clip.pose(frame), world);
        for (std::size_t bone = 0; bone < world.size(); ++bone) {
            const double metres =
                (world[bone].translation().cwiseAbs() + world[bone].linear().cwiseAbs() * boneShells[bone]).maxCoeff();
            if (!(metres < std::numeric_limits<float>::max())) {
                throw Error("clip '" + clip.name + "': the scales above bone '" + rig.bones[bone].name +
                            "' take it past the largest float at frame " + std::to_string(frame));
            }
            if (metres > furthestMetres[bone]) {
                furthestMetres[bone] = metres;
                furthestFrames[bone] = frame;
            }
        }
    }
    std::optional<Shortfall> worst;
    for (std::size_t bone = 0; bone < world.size(); ++bone) {
        const double attainableMm = finestToleranceMm(furthestMetres[bone]);
        if (limitsMm[bone] >= attainableMm)
            continue;
        limitsMm[bone] = attainableMm;
        if (!worst || furthestMetres[bone] > furthestMetres[worst->bone])
            worst = {bone, furthestFrames[bone], attainableMm};
    }
    return worst;
}

/// The rows of the decoded clip that pass their tolerance, or in which a zero has not stayed zero.
std::vector<std::size_t> brokenRows(const Rig& rig, const Clip& clip, std::span<const double> limitsMm,
                                    std::span<const double> shellMetres, const std::vector<std::uint8_t>& tracks,
                                    const Work& work) {
    const StoredClip stored(clip, Codec::Adaptive, tracks);
    const LoadedPack pack(writePack({{{rig, clip.name, stored}}}));
    const runtime::Clip& player = pack.clips().front();
    const ErrorMap errors = measureError(rig, clip, player, shellMetres, work);

    std::vector<bool> isBroken(errors.rowCount);
    std::vector<float> weights(clip.morphCount);
    for (std::uint32_t frame = 0; frame < clip.frameCount; ++frame) {
        for (std::size_t row = 0; row < errors.rowCount; ++row)
            isBroken[row] = isBroken[row] || !(errors.atMm(frame, row) <= limitsMm[row]);
        for (std::uint32_t bone = 0; bone < clip.boneCount; ++bone) {
            const Eigen::Array3d scale = toEigen(clip.pose(frame)[bone].scale);
            if ((scale == 0).any() &&
                (scale == 0 && toEigen(player.sampleBone({frame}, bone).scale).array() != 0).any())
                isBroken[bone] = true;
        }
        player.sampleWeights({frame}, weights.data());
        for (std::size_t morph = 0; morph < weights.size(); ++morph) {
            if (clip.weights[frame * weights.size() + morph] == 0 && weights[morph] != 0)
                isBroken[clip.boneCount + morph] = true;
        }
    }
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < isBroken.size(); ++row) {
        if (isBroken[row])
            rows.push_back(row);
    }
    return rows;
}

/// A bone has no error at all once it and its ancestors are plain floats.
void makeExact(const Rig& rig, std::size_t row, Goal& goal) {
    goal.isExact[row] = true;
    for (int bone = row < rig.bones.size() ? rig.bones[row].parent : noParent; bone != noParent;
         bone = rig.bones[static_cast<std::size_t>(bone)].parent)
        goal.isExact[static_cast<std::size_t>(bone)] = true;
}

} // namespace

EncodedTracks encodeAdaptive(const Rig& rig, const Clip& clip, const CompressionSettings& settings, const Work& work) {
    const std::vector<double> shellMetres = shellDistancesMetres(rig, settings);
    const std::vector<Shell> boneShells = shells(rig, shellMetres);
    std::vector<double> limitsMm = tolerancesMm(rig, settings);
    const std::optional<Shortfall> shortfall = raiseUnattainable(rig, clip, boneShells, limitsMm);

    const std::size_t rowCount = limitsMm.size();
    Goal goal;
    for (const double limitMm : limitsMm)
        goal.toleranceMetres.push_back(limitMm / 1000);
    // No bone can move its own joint back into place, so a bone's ancestors are held as tightly as it is.
    for (std::size_t bone = rig.bones.size(); bone-- > 0;) {
        if (const int parent = rig.bones[bone].parent; parent != noParent) {
            double& above = goal.toleranceMetres[static_cast<std::size_t>(parent)];
            above = std::min(above, goal.toleranceMetres[bone]);
        }
    }
    goal.isExact.assign(rowCount, false);
    for (const Shell& shell : boneShells)
        goal.shells.push_back({shell.x(), shell.y(), shell.z()});

    // The first attempt nearly always holds. If not, the second takes less for granted. Later ones give up on lanes for
    // the bones that fail, and at last for all, which leaves no error.
    constexpr int mostAttempts = 6;
    for (int attempts = 1;; ++attempts) {
        adaptive::Attempt attempt = adaptive::attemptEncoding(rig, clip, goal, work);
        if (attempt.failedRows.empty())
            attempt.failedRows = brokenRows(rig, clip, limitsMm, shellMetres, attempt.tracks.bytes, work.quiet());
        if (attempt.failedRows.empty())
            return {std::move(attempt.tracks.bytes), std::move(attempt.tracks.trackBits), shortfall};

        if (attempts >= mostAttempts) {
            goal.isExact.assign(rowCount, true);
        } else if (attempts == 1) {
            goal.boldness /= 4;
        } else {
            for (const std::size_t row : attempt.failedRows)
                makeExact(rig, row, goal);
        }
    }
}

} // namespace posepress
