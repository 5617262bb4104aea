#include "core/io/output_file.h"

#include "core/base/errors.h"

#include <QSaveFile>
#include <set>

namespace swarmseg {

void writeFile(const Path& file, const std::function<void(QIODevice&)>& write)
{
    QSaveFile device(QString::fromStdString(file.string()));
    std::string cause;
    try {
        if (device.open(QIODevice::WriteOnly)) {
            write(device);
            if (device.commit()) {
                return;
            }
        }
    } catch (const Failure& failure) {
        cause = failure.what();
    }
    // An encoder only knows that writing failed; the device knows why.
    throw Failure("write", file,
                  device.error() != QFileDevice::NoError ? device.errorString().toStdString() : cause);
}

void writeText(const Path& file, std::string_view text)
{
    writeFile(file, [&](QIODevice& device) { device.write(QByteArrayView(text).toByteArray()); });
}

void createFolder(const Path& folder)
{
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) {
        throw Failure("create the folder", folder, error.message());
    }
}

void checkOutputs(const std::vector<Path>& outputs, const std::vector<Path>& inputs)
{
    const auto resolved = [](const Path& file) {
        std::error_code ignored; // Such a path fails with a better message when it is used.
        const Path real =
            std::filesystem::weakly_canonical(std::filesystem::absolute(file, ignored), ignored);
        return real.empty() ? file : real;
    };
    std::set<Path> read;
    for (const Path& input : inputs) {
        read.insert(resolved(input));
    }
    std::set<Path> written;
    for (const Path& output : outputs) {
        if (output.empty()) {
            continue;
        }
        if (read.contains(resolved(output))) {
            throw Failure("write", output, "it is an input, and would be lost");
        }
        if (!written.insert(resolved(output)).second) {
            throw Failure("write", output, "two outputs have this name");
        }
    }
}

std::string lowerCaseExtension(const Path& file)
{
    return QString::fromStdString(file.extension().string()).mid(1).toLower().toStdString();
}

} // namespace swarmseg
