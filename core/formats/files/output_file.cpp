#include "core/formats/files/output_file.h"

#include "core/engine/base/errors.h"

#include <QFile>
#include <QSaveFile>
#include <set>

namespace swarmseg {

namespace {

/// Remembers the first write that failed. By itself, Qt 6.4 commits a file that a full disk has cut short: it
/// overlooks a partial write, and a buffer that it cannot flush.
template <typename File>
class Checked final : public File {
public:
    explicit Checked(const Path& file, QIODevice::OpenMode mode) : File(QString::fromStdString(file.string()))
    {
        if (!this->open(mode | QIODevice::Unbuffered)) {
            throw Failure("write", file, this->errorString().toStdString());
        }
    }

    const std::string& fault() const { return fault_; }

protected:
    qint64 writeData(const char* data, qint64 size) override
    {
        for (qint64 done = 0; done < size && fault_.empty();) {
            const qint64 more = File::writeData(data + done, size - done);
            fault_ = more > 0 ? "" : this->errorString().toStdString();
            done += more;
        }
        return size; // Encoders need not know: told of a fault, they print it and leak.
    }

private:
    std::string fault_;
};

} // namespace

void writeFile(const Path& file, const std::function<void(QIODevice&)>& write)
{
    Checked<QSaveFile> device(file, QIODevice::WriteOnly);
    try {
        write(device);
    } catch (const Failure& failure) {
        throw Failure("write", file, failure.what());
    }
    if (!device.fault().empty() || !device.commit()) {
        throw Failure("write", file,
                      device.fault().empty() ? device.errorString().toStdString() : device.fault());
    }
}

void appendText(const Path& file, std::string_view text)
{
    Checked<QFile> device(file, QIODevice::Append);
    device.write(QByteArrayView(text).toByteArray());
    if (!device.fault().empty()) {
        throw Failure("write", file, device.fault());
    }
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
