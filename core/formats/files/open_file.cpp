#include "core/formats/files/open_file.h"

#include "core/engine/base/errors.h"

#include <unistd.h>

namespace swarmseg {
namespace {

[[noreturn]] void refuseByErrno()
{
    throw Refusal(std::generic_category().message(errno));
}

} // namespace

OpenFile::OpenFile(const Path& file, int flags)
{
    const int descriptor = ::open(file.c_str(), flags | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        refuseByErrno();
    }
    open(descriptor, (flags & O_WRONLY) != 0 ? WriteOnly : ReadOnly, AutoCloseHandle);
}

std::string OpenFile::head(std::size_t count) const
{
    std::string bytes(count, '\0');
    const auto read = ::pread(handle(), bytes.data(), bytes.size(), 0);
    if (read < 0) {
        refuseByErrno();
    }
    if (read == 0) {
        throw Refusal("the file is empty");
    }
    return bytes;
}

void OpenFile::writeAll(std::string_view bytes) const
{
    while (!bytes.empty()) {
        const auto written = ::write(handle(), bytes.data(), bytes.size());
        if (written < 0) {
            refuseByErrno();
        }
        bytes.remove_prefix(written);
    }
}

} // namespace swarmseg
