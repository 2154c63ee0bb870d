// What SSE4.1 and AVX2 do alike. Included inside their namespaces.

inline __m128i loadHalf(const void* bytes) noexcept {
    return _mm_loadl_epi64(static_cast<const __m128i*>(bytes));
}

inline void addScaled(LaneSample& sum, const LaneSample& source, const float& factor) noexcept {
    // Loaded as doubles, which takes no further instruction.
    const auto both = [](const LaneSample& lane) {
        return _mm_castpd_ps(_mm_set1_pd(load<double>(reinterpret_cast<const std::uint8_t*>(&lane))));
    };
    _mm_storel_pi(reinterpret_cast<__m64*>(&sum),
                  _mm_add_ps(both(sum), _mm_mul_ps(both(source), _mm_load1_ps(&factor))));
}
