#pragma once

#include "core/formats/files/file_names.h"

#include <QFile>
#include <fcntl.h>
#include <string>
#include <string_view>

namespace swarmseg {

/// A file or folder that is opened by the bytes of its name, which a `QFile` alone cannot do.
class OpenFile : public QFile {
public:
    /// `flags` are those of open(2). Throws `Refusal`.
    explicit OpenFile(const Path& file, int flags = O_RDONLY);

    /// A plain name that leads to it while it is open.
    std::string alias() const { return "/dev/fd/" + std::to_string(handle()); }

    /// The first bytes, padded with zeros. Throws `Refusal` if there are none.
    std::string head(std::size_t count) const;

    /// Throws `Refusal`.
    void writeAll(std::string_view bytes) const;
};

} // namespace swarmseg
