#pragma once

#include <cmath>
#include <string>
#include <vector>

namespace posepress::database {

struct ByteShares {
    std::size_t bases = 0;
    std::size_t coefficients = 0;
    std::size_t contacts = 0;
    std::size_t residuals = 0;
    /// The skeleton, the directory and headers.
    std::size_t other = 0;

    [[nodiscard]] std::size_t total() const { return bases + coefficients + contacts + residuals + other; }
};

class RootMeanSquare {
public:
    void add(double value) {
        squares_ += value * value;
        ++count_;
    }
    void add(const RootMeanSquare& other) {
        squares_ += other.squares_;
        count_ += other.count_;
    }

    [[nodiscard]] bool isEmpty() const { return count_ == 0; }
    [[nodiscard]] double value() const { return isEmpty() ? 0 : std::sqrt(squares_ / static_cast<double>(count_)); }

private:
    double squares_ = 0;
    std::size_t count_ = 0;
};

/// Shell errors over bones and frames, of one motion or of all.
struct Errors {
    RootMeanSquare rmsMm;
    double worstMm = 0;
    std::size_t worstMotion = 0;
    std::size_t worstFrame = 0;
    std::size_t worstBone = 0;
    /// Of the contact bones' joints while they are planted.
    RootMeanSquare plantedMm;
    /// Of the mesh's vertices. Empty unless it was asked for and there is a mesh.
    RootMeanSquare skinMm;

    void add(const Errors& other) {
        rmsMm.add(other.rmsMm);
        plantedMm.add(other.plantedMm);
        skinMm.add(other.skinMm);
        if (other.worstMm <= worstMm)
            return;
        worstMm = other.worstMm;
        worstMotion = other.worstMotion;
        worstFrame = other.worstFrame;
        worstBone = other.worstBone;
    }
};

} // namespace posepress::database
