#include "arguments.h"
#include "conversions.h"

using namespace posepress;
using namespace posepress::c_api;

ppk_status c_api::statusOf(runtime::LoadStatus status) noexcept {
    if (status.failure == runtime::LoadFailure::OutOfMemory)
        return PPK_OUT_OF_MEMORY;
    if (status.failure == runtime::LoadFailure::Unreadable)
        return PPK_UNREADABLE;
    switch (status.pack) {
    case runtime::Status::Ok:
        return PPK_OK;
    case runtime::Status::NotAPack:
        return PPK_NOT_A_PACK;
    case runtime::Status::NewerVersion:
        return PPK_NEWER_VERSION;
    case runtime::Status::CutShort:
        return PPK_CUT_SHORT;
    case runtime::Status::ChecksumMismatch:
        return PPK_CHECKSUM_MISMATCH;
    case runtime::Status::NoSuchClip:
        // Clips and motions are only opened by index here.
        return PPK_BAD_INDEX;
    case runtime::Status::OtherContent:
        return PPK_OTHER_CONTENT;
    case runtime::Status::Malformed:
        break;
    }
    return PPK_MALFORMED;
}

uint32_t ppk_abi_version() {
    return PPK_ABI_VERSION;
}

const char* ppk_describe(ppk_status status) {
    switch (status) {
    case PPK_OK:
        return "nothing is wrong";
    case PPK_NOT_A_PACK:
        return "the bytes are not a Posepress pack";
    case PPK_NEWER_VERSION:
        return "the pack was written by a newer version of Posepress";
    case PPK_CUT_SHORT:
        return "the pack is cut short";
    case PPK_CHECKSUM_MISMATCH:
        return "the pack is damaged (a checksum does not match)";
    case PPK_MALFORMED:
        return "the pack is damaged (its parts do not fit together)";
    case PPK_NOT_FOUND:
        return "nothing has that name";
    case PPK_OTHER_CONTENT:
        return "the pack holds another kind of animation";
    case PPK_OUT_OF_MEMORY:
        return "there is not enough memory";
    case PPK_UNREADABLE:
        return "the file is missing or unreadable";
    case PPK_BAD_HANDLE:
        return "a handle is null, is not open, or has been moved";
    case PPK_WRONG_HANDLE:
        return "a handle is of the wrong kind";
    case PPK_STALE_HANDLE:
        return "what a handle was opened on has been closed";
    case PPK_ALREADY_OPEN:
        return "the handle is already open";
    case PPK_BAD_POINTER:
        return "a pointer is null or misaligned";
    case PPK_BAD_INDEX:
        return "an index is out of range";
    case PPK_BAD_VALUE:
        return "an argument has a value that the call does not take";
    case PPK_TOO_SMALL:
        return "an array or the workspace is too small";
    case PPK_MISMATCH:
        return "the arguments belong to different skeletons, databases or rigs";
    default:
        return "the status is unknown";
    }
}

const char* ppk_instruction_set() {
    return runtime::instructionSet();
}

ppk_status ppk_transform_to_matrix(const ppk_transform* transform, ppk_matrix* matrix) {
    return ifValid({checkPointer(transform), checkPointer(matrix)},
                   [&] { *matrix = toC<ppk_matrix>(runtime::toMatrix(toRuntime(*transform))); });
}

ppk_status ppk_matrix_multiply(const ppk_matrix* parent, const ppk_matrix* child, ppk_matrix* product) {
    return ifValid({checkPointer(parent), checkPointer(child), checkPointer(product)},
                   [&] { *product = toC<ppk_matrix>(runtime::multiply(toRuntime(*parent), toRuntime(*child))); });
}
