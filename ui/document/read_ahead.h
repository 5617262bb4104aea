#pragma once

#include "ui/document/document.h"
#include "ui/widgets/deferred.h"

namespace swarmseg {

/// A photo of the project that has been read and, if that was quick, segmented.
struct ReadyPhoto {
    std::shared_ptr<const Input> input;
    std::shared_ptr<const Run> run = nullptr;

    /// The project's open photo, from `ready` as far as it is there. Its subject has a checksum, for the
    /// marks to come. It may read the file, so it is for another thread.
    static ReadyPhoto of(const Project& project, const std::vector<ReadyPhoto>& ready,
                         const std::stop_token& cancel);
};

/// Gets the photos before and after the open one ready, while the window has nothing else to compute.
class ReadAhead : public QObject {
    Q_OBJECT

public:
    explicit ReadAhead(const Document& document);

    /// The open photo first.
    std::vector<ReadyPhoto> photos() const;
    /// For the photo that is being left, which the user may well come back to.
    void keep(const ReadyPhoto& photo);
    bool busy() const { return soon_.isPending() || reading_.busy(); }

private:
    void follow();
    void start();

    const Document& document_;
    std::vector<ReadyPhoto> ready_;
    std::pair<std::vector<Path>, Settings> wanted_; ///< What was last begun on.
    Deferred soon_;
    Jobs reading_;
};

} // namespace swarmseg
