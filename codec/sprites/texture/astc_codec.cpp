#include "codec/sprites/texture/astc_codec.h"

#include "codec/core/error.h"

#include <astcenc.h>

namespace posepress::sprites {
namespace {

constexpr astcenc_swizzle plainChannels{ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B, ASTCENC_SWZ_A};

void checkAstc(astcenc_error status) {
    if (status != ASTCENC_SUCCESS)
        throw Error(std::string("the ASTC codec failed: ") + astcenc_get_error_string(status));
}

astcenc_image astcImageOf(Size size, void*& pixels) {
    return {static_cast<unsigned>(size.width), static_cast<unsigned>(size.height), 1, ASTCENC_TYPE_U8, &pixels};
}

} // namespace

AstcCodec::AstcCodec(Size block) : block_(block), context_(nullptr, astcenc_context_free) {
    astcenc_config config{};
    checkAstc(astcenc_config_init(ASTCENC_PRF_LDR_SRGB, static_cast<unsigned>(block.width),
                                  static_cast<unsigned>(block.height), 1, ASTCENC_PRE_THOROUGH, 0, &config));
    astcenc_context* context = nullptr;
    checkAstc(astcenc_context_alloc(&config, 1, &context));
    context_.reset(context);
}

AstcBlock AstcCodec::encode(std::vector<Pixel> texels) {
    AstcBlock block{};
    void* pixels = texels.data();
    astcenc_image source = astcImageOf(block_, pixels);
    checkAstc(astcenc_compress_image(context_.get(), &source, &plainChannels, block.data(), block.size(), 0));
    return block;
}

Image AstcCodec::decode(std::span<const AstcBlock> blocks, Size size) {
    return decode({reinterpret_cast<const std::uint8_t*>(blocks.data()), blocks.size_bytes()}, size);
}

Image AstcCodec::decode(std::span<const std::uint8_t> blocks, Size size) {
    Image image(size);
    void* pixels = image.pixels().data();
    astcenc_image target = astcImageOf(size, pixels);
    checkAstc(astcenc_decompress_image(context_.get(), blocks.data(), blocks.size(), &target, &plainChannels, 0));
    return image;
}

} // namespace posepress::sprites
