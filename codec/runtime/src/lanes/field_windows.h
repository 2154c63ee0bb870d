// The start of every FieldCutter in vectors. Included once for each lane type, inside its namespace.

/// One of each lane's four bytes, as a number.
inline Ints byteOfRow(Ints rows, std::size_t row) noexcept {
    alignas(32) static constexpr std::uint32_t places[4][8] = {
        {0x80808000, 0x80808004, 0x80808008, 0x8080800C, 0x80808000, 0x80808004, 0x80808008, 0x8080800C},
        {0x80808001, 0x80808005, 0x80808009, 0x8080800D, 0x80808001, 0x80808005, 0x80808009, 0x8080800D},
        {0x80808002, 0x80808006, 0x8080800A, 0x8080800E, 0x80808002, 0x80808006, 0x8080800A, 0x8080800E},
        {0x80808003, 0x80808007, 0x8080800B, 0x8080800F, 0x80808003, 0x80808007, 0x8080800B, 0x8080800F}};
    return shuffleBytes(rows, bitsOf(loadFloats(places[row])));
}

/// Gives each lane the 32 bits from the byte in which its field begins. Gathers are slow, so each group shuffles its
/// fields out of one load.
class FieldWindows {
public:
    /// For each row, the byte in which a field begins, from that of its group's first.
    static Ints plan(Ints starts) noexcept {
        const Ints bytes = shiftRight<3>(starts) & each<0x1F1F1F1F>();
        return width == 4 ? bytes : bytes - bitsOf(splat<0>(withBits(bytes)));
    }

    FieldWindows(Ints plan, std::size_t row) noexcept {
        alignas(32) static constexpr std::uint32_t fourTimes[4][8] = {
            {0x00000000, 0x04040404, 0x08080808, 0x0C0C0C0C, 0x00000000, 0x04040404, 0x08080808, 0x0C0C0C0C},
            {0x01010101, 0x05050505, 0x09090909, 0x0D0D0D0D, 0x01010101, 0x05050505, 0x09090909, 0x0D0D0D0D},
            {0x02020202, 0x06060606, 0x0A0A0A0A, 0x0E0E0E0E, 0x02020202, 0x06060606, 0x0A0A0A0A, 0x0E0E0E0E},
            {0x03030303, 0x07070707, 0x0B0B0B0B, 0x0F0F0F0F, 0x03030303, 0x07070707, 0x0B0B0B0B, 0x0F0F0F0F}};
        places_ = shuffleBytes(plan, bitsOf(loadFloats(fourTimes[row]))) + each<0x03020100>();
    }

    Ints read(const std::uint8_t* batch, const std::uint8_t* lastGroup) const noexcept {
        return shuffleBytes(bitsOf(loadGroups(batch, lastGroup)), places_);
    }

private:
    Ints places_;
};
