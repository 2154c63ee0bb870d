// The FieldCutter for processors that can only shift all lanes alike. Included inside their namespaces.

#include "field_windows.h"

/// A field is masked where it lies, and moved down as a float. A float's exponent also makes the masks, since it turns
/// a count into a power of two. Every step is exact.
class FieldCutter {
public:
    struct Plan {
        Ints windows;
        /// Of the bit below a field, and of its last.
        Ints halfExponents, signExponents;
    };
    static Plan plan(Ints widths, Ints starts) noexcept {
        const Ints halves = (starts & each<0x07070707>()) + each<0x7E7E7E7E>();
        return {FieldWindows::plan(starts), halves, halves + widths};
    }

    FieldCutter(const Plan& plan, std::size_t row) noexcept : windows_(plan.windows, row) {
        const Ints half = shiftLeft<23>(byteOfRow(plan.halfExponents, row));
        const Floats sign = withBits(shiftLeft<23>(byteOfRow(plan.signExponents, row)));
        signBit_ = toInts(sign);
        middle_ = sign - withBits(half);
        mask_ = toInts(middle_ + middle_);
        perHalf_ = withBits(each<0x7F000000>() - half);
    }

    Floats read(const std::uint8_t* batch, const std::uint8_t* lastGroup) const noexcept {
        return (toFloats((windows_.read(batch, lastGroup) ^ signBit_) & mask_) - middle_) * perHalf_;
    }

private:
    FieldWindows windows_;
    Ints signBit_, mask_;
    Floats middle_, perHalf_;
};
