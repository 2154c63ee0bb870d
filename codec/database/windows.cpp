#include "codec/database/windows.h"

#include <Eigen/Cholesky>

#include <algorithm>

namespace posepress::database {

using namespace runtime::format::motion;

namespace {

/// One column for each frame.
using MarkerPaths = Eigen::MatrixXf;
using Eigen::Index;

/// How many places there are to cut at within the longest window. More gain nothing.
constexpr std::size_t cutsPerWindow = 8;

MarkerPaths markersOf(const Anatomy& anatomy, const BodyPaths& paths, const Vec3& origin) {
    MarkerPaths markers(anatomy.markerValueCount(), paths.frameCount);
    for (std::size_t frame = 0; frame < paths.frameCount; ++frame) {
        for (std::size_t body = 0; body < paths.bodyCount; ++body) {
            const Placement& placement = paths.at(frame, body);
            writeMarkers(anatomy.bodies[body], {placement.rotation, placement.position - origin},
                         &markers(static_cast<Index>(body * valuesPerBody), static_cast<Index>(frame)));
        }
    }
    return markers;
}

float medianOf(float a, float b, float c) {
    return std::max(std::min(a, b), std::min(std::max(a, b), c));
}

float medianOf(float a, float b, float c, float d, float e) {
    return medianOf(e, std::max(std::min(a, b), std::min(c, d)), std::min(std::max(a, b), std::max(c, d)));
}

/// A running median of five passes steady motion unchanged and removes spikes of up to two frames. At the ends, where
/// captures often have a calibration pose, frames are held against the line through those further in.
void removeGlitches(const Anatomy& anatomy, float glitchMetres, MarkerPaths& markers) {
    constexpr Index reach = 2;
    const Index frameCount = markers.cols();
    if (frameCount < 4 * reach)
        return;
    MarkerPaths steady = markers;
    for (Index frame = reach; frame < frameCount - reach; ++frame) {
        for (Index row = 0; row < markers.rows(); ++row)
            steady(row, frame) = medianOf(markers(row, frame - 2), markers(row, frame - 1), markers(row, frame),
                                          markers(row, frame + 1), markers(row, frame + 2));
    }
    for (Index step = reach; step-- > 0;) {
        for (const auto& [frame, inward] : {std::pair<Index, Index>{step, 1}, {frameCount - 1 - step, -1}}) {
            const MarkerPaths& inner = step == reach - 1 ? markers : steady;
            for (Index row = 0; row < markers.rows(); ++row) {
                const float next = inner(row, frame + inward);
                steady(row, frame) = medianOf(markers(row, frame), next, 3 * next - 2 * inner(row, frame + 2 * inward));
            }
        }
    }
    for (Index frame = 0; frame < frameCount; ++frame) {
        for (std::size_t body = 0; body < anatomy.bodies.size(); ++body) {
            const auto first = static_cast<Index>(body * valuesPerBody);
            auto found = markers.col(frame).segment<valuesPerBody>(first);
            const auto expected = steady.col(frame).segment<valuesPerBody>(first);
            if ((found - expected).norm() > glitchMetres * anatomy.bodies[body].weights[0])
                found = expected;
        }
    }
}

/// Terms that a stretch has too few frames for are held at zero.
Eigen::Matrix4d inverseOfNormal(Eigen::Matrix4d normal, Index frameCount) {
    for (Index term = frameCount; term < 4; ++term) {
        normal.row(term).setZero();
        normal.col(term).setZero();
    }
    return normal.ldlt().solve(Eigen::Matrix4d::Identity());
}

/// The cuts with the least fitting error plus price, by dynamic programming over a lattice of frames.
std::vector<FrameSpan> chooseCuts(const MarkerPaths& markers, const WindowRules& rules) {
    const auto lastFrame = static_cast<std::size_t>(markers.cols() - 1);
    const std::size_t pitch = std::max<std::size_t>(1, rules.longestFrames / cutsPerWindow);
    const auto frameAt = [&](std::size_t node) { return std::min(node * pitch, lastFrame); };
    const std::size_t lastNode = (lastFrame + pitch - 1) / pitch;
    std::vector<double> costs(lastNode + 1, INFINITY);
    std::vector<std::size_t> before(lastNode + 1);
    costs[0] = 0;

    Eigen::Matrix<double, Eigen::Dynamic, 4> moments(markers.rows(), 4);
    Eigen::VectorXd moved(markers.rows());
    for (std::size_t from = 0; from < lastNode; ++from) {
        const std::size_t first = frameAt(from);
        Eigen::Matrix4d normal = Eigen::Matrix4d::Zero();
        moments.setZero();
        double squares = 0;
        for (std::size_t to = from + 1, frame = first; to <= lastNode && frameAt(to) - first <= rules.longestFrames;
             ++to) {
            for (; frame <= frameAt(to); ++frame) {
                const double t = static_cast<double>(frame - first) / static_cast<double>(pitch);
                const Eigen::Vector4d powers(1, t, t * t, t * t * t);
                moved =
                    (markers.col(static_cast<Index>(frame)) - markers.col(static_cast<Index>(first))).cast<double>();
                for (Index term = 0; term < 4; ++term)
                    moments.col(term) += moved * powers[term];
                normal += powers * powers.transpose();
                squares += moved.squaredNorm();
            }
            const Eigen::Matrix4d inverse = inverseOfNormal(normal, static_cast<Index>(frame - first));
            const double explained = inverse.cwiseProduct(moments.transpose().lazyProduct(moments)).sum();
            const double cost = costs[from] + std::max(squares - explained, 0.0) + rules.price;
            if (cost < costs[to]) {
                costs[to] = cost;
                before[to] = from;
            }
        }
    }
    std::vector<FrameSpan> spans;
    for (std::size_t node = lastNode; node > 0; node = before[node])
        spans.push_back({frameAt(before[node]), frameAt(node)});
    std::ranges::reverse(spans);
    return spans.empty() ? std::vector<FrameSpan>{{0, 0}} : spans;
}

/// By least squares, in Legendre polynomials that have a mean square of 1 over the window.
std::vector<float> fitCubics(const MarkerPaths& markers, FrameSpan frames) {
    const auto count = static_cast<Index>(frames.last - frames.first + 1);
    Eigen::Matrix<double, Eigen::Dynamic, 4> basis(count, 4);
    for (Index frame = 0; frame < count; ++frame) {
        const double x = count == 1 ? 0 : 2 * static_cast<double>(frame) / static_cast<double>(count - 1) - 1;
        basis.row(frame) << 1, std::sqrt(3.0) * x, std::sqrt(5.0) * (3 * x * x - 1) / 2,
            std::sqrt(7.0) * (5 * x * x - 3) * x / 2;
    }
    const Eigen::Matrix4d inverse = inverseOfNormal(basis.transpose().lazyProduct(basis), count);
    std::vector<float> terms(static_cast<std::size_t>(markers.rows()) * orders);
    Eigen::Map<Eigen::MatrixXf> fitted(terms.data(), markers.rows(), orders);
    for (Index frame = 0; frame < count; ++frame) {
        const Eigen::Vector4f shares = (inverse * basis.row(frame).transpose()).cast<float>();
        for (Index term = 0; term < 4; ++term)
            fitted.col(term) += markers.col(static_cast<Index>(frames.first) + frame) * shares[term];
    }
    return terms;
}

Vec3 centreOf(const Anatomy& anatomy, std::span<const float> markers) {
    Vec3 sum;
    float mass = 0;
    for (std::size_t body = 0; body < anatomy.bodies.size(); ++body) {
        const float weight = anatomy.bodies[body].weights[0];
        sum += Vec3{markers[body * valuesPerBody], 0, markers[body * valuesPerBody + 2]} * weight;
        mass += weight * weight;
    }
    return sum * (1 / mass);
}

void shift(const Anatomy& anatomy, const Vec3& by, std::span<float> markers) {
    for (std::size_t body = 0; body < anatomy.bodies.size(); ++body) {
        markers[body * valuesPerBody] += by.x * anatomy.bodies[body].weights[0];
        markers[body * valuesPerBody + 2] += by.z * anatomy.bodies[body].weights[0];
    }
}

std::vector<float> restMarkers(const Anatomy& anatomy) {
    std::vector<Transform> pose;
    for (const Bone& bone : anatomy.rig.bones)
        pose.push_back(bone.rest);
    const MarkerPaths column = markersOf(anatomy, BodyPaths(anatomy, pose), {});
    std::vector<float> markers(column.data(), column.data() + column.size());
    shift(anatomy, centreOf(anatomy, markers) * -1, markers);
    return markers;
}

/// The heading is the turn that brings the rest pose nearest to the window's mean pose, so that it needs no notion of
/// which bone faces where, and lying down or a handstand is no special case.
void moveToCommonPlace(const Anatomy& anatomy, std::span<const float> rest, float placeStepMetres, Window& window) {
    const Vec3 centre = centreOf(anatomy, window.terms);
    const auto stepsOf = [&](float metres) {
        return static_cast<std::int32_t>(std::clamp(std::round(metres / placeStepMetres), -1e9F, 1e9F));
    };
    window.x = stepsOf(centre.x);
    window.z = stepsOf(centre.z);
    shift(anatomy, Vec3{static_cast<float>(window.x), 0, static_cast<float>(window.z)} * -placeStepMetres,
          window.terms);

    std::vector<float>& v = window.terms;
    float along = 0;
    float across = 0;
    for (std::size_t x = 0; x < rest.size(); x += 3) {
        along += v[x] * rest[x] + v[x + 2] * rest[x + 2];
        across += v[x] * rest[x + 2] - v[x + 2] * rest[x];
    }
    constexpr float stepRadians = 2 * pi / headingSteps;
    window.heading = static_cast<std::int32_t>(std::lround(std::atan2(across, along) / stepRadians));
    const float cosine = std::cos(static_cast<float>(window.heading) * stepRadians);
    const float sine = std::sin(static_cast<float>(window.heading) * stepRadians);
    for (std::size_t x = 0; x < v.size(); x += 3)
        std::tie(v[x], v[x + 2]) = std::pair(cosine * v[x] - sine * v[x + 2], sine * v[x] + cosine * v[x + 2]);
}

} // namespace

Vec3 originOf(const BodyPaths& paths) {
    const Vec3& middle = paths.at(paths.frameCount / 2, paths.bodyCount - 1).position;
    return {middle.x, 0, middle.z};
}

std::vector<Window> cutIntoWindows(const Anatomy& anatomy, const BodyPaths& paths, const Vec3& origin,
                                   const WindowRules& rules) {
    MarkerPaths markers = markersOf(anatomy, paths, origin);
    removeGlitches(anatomy, rules.glitchMetres, markers);
    const std::vector<float> rest = restMarkers(anatomy);
    std::vector<Window> windows;
    for (const FrameSpan& frames : chooseCuts(markers, rules)) {
        Window& window = windows.emplace_back();
        window.frames = frames;
        window.terms = fitCubics(markers, frames);
        moveToCommonPlace(anatomy, rest, rules.placeStepMetres, window);
    }
    return windows;
}

} // namespace posepress::database
