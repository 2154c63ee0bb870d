// The FieldCutter for processors that shift each lane by a count of its own. Included inside their namespaces.

#include "field_windows.h"

class FieldCutter {
public:
    struct Plan {
        Ints windows;
        /// The shifts that put a field at the top of a lane, and then at twice its value.
        Ints left, right;
    };
    static Plan plan(Ints widths, Ints starts) noexcept {
        const Ints spare = each<0x1F1F1F1F>() - widths;
        // A field of no width is shifted out altogether, and not back.
        const Ints isEmpty = shiftLeft<5>(subtractBytesOrZero(each<0x01010101>(), widths));
        return {FieldWindows::plan(starts), (spare + each<0x01010101>() - (starts & each<0x07070707>())) | isEmpty,
                subtractBytesOrZero(spare, isEmpty)};
    }

    FieldCutter(const Plan& plan, std::size_t row) noexcept
        : windows_(plan.windows, row), left_(byteOfRow(plan.left, row)), right_(byteOfRow(plan.right, row)),
          oddBit_(smallerUnsigned(right_, each<1>())) {}

    Floats read(const std::uint8_t* batch, const std::uint8_t* lastGroup) const noexcept {
        return toFloats(shiftEachRightSigned(shiftEachLeft(windows_.read(batch, lastGroup), left_), right_) | oddBit_);
    }

private:
    FieldWindows windows_;
    Ints left_, right_, oddBit_;
};
