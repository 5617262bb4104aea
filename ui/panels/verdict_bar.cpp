#include "ui/panels/verdict_bar.h"

#include "core/workflows/comparison/verdict.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace swarmseg {

VerdictBar::VerdictBar(Document& document, QWidget* parent)
    : QWidget(parent),
      document_(document),
      text_(plainLabel()),
      largerK_(new QPushButton),
      polish_(new QPushButton),
      study_(new QPushButton)
{
    text_->setObjectName("verdict");
    text_->setWordWrap(true);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(6, 4, 6, 4);
    row->addWidget(text_, 1);
    const auto add = [&](QPushButton* button, const QString& name, const QString& help, const auto& command) {
        button->setObjectName(name);
        button->setToolTip(plainToolTip(help));
        connect(button, &QPushButton::clicked, this, command);
        row->addWidget(button);
    };
    add(largerK_, "larger-k", tr("More clusters make a harder problem, on which the algorithms differ more."),
        [this] {
            document_.change(tr("a larger k"), [k = largerK()](Project& project) {
                project.settings.find<Clusters>()->setK(std::to_string(k));
            });
        });
    add(polish_, "switch-polish",
        tr("The final K-means steps bring different searches to the same result. Without them, each shows "
           "what it found by itself."),
        [this] {
            document_.change(tr("switch the polish"),
                             [on = isPolishSwitchedOff()](Project& project) { project.setPolish(on); });
        });
    add(study_, "study-this",
        tr("Run these algorithms with 30 seeds each, and test which is better. The results go into "
           "\"SwarmSeg studies\" among your documents."),
        [this] { Q_EMIT studyAsked(); });
    connect(&document_.runs(), &RunList::changed, this, &VerdictBar::refresh);
    refresh();
}

int VerdictBar::largerK() const
{
    const Contender* selected = document_.runs().selected();
    return std::min(maxClusters,
                    2 * (selected != nullptr && selected->run ? selected->run->partition.k() : 1));
}

bool VerdictBar::isPolishSwitchedOff() const
{
    const Clusters* search = document_.project().settings.find<Clusters>();
    return search != nullptr && search->parameters.contains(polishParameter().name) &&
           !search->arguments().isOn(polishParameter());
}

void VerdictBar::refresh()
{
    const RunList& runs = document_.runs();
    const Comparison& comparison = runs.comparison();
    if (runs.size() < 2) {
        text_->setText(
            tr("Compare races the algorithms against each other. Keep a run to see it beside the next."));
    } else {
        text_->setText(comparison.isFinished() ? toQString(verdictOf(comparison)) : tr("Running…"));
    }
    text_->setForegroundRole(runs.size() < 2 ? QPalette::PlaceholderText : QPalette::WindowText);

    const Project& project = document_.project();
    const bool searches = project.settings.find<Clusters>() != nullptr;
    const bool isRaceTied = searches && project.lineup.comparing && isTie(comparison);
    largerK_->setText(tr("Try k = %1").arg(largerK()));
    largerK_->setVisible(isRaceTied && largerK() > project.settings.searchOrOrigin().k &&
                         runs.selected()->run->partition.k() >= project.settings.searchOrOrigin().k);
    polish_->setText(isPolishSwitchedOff() ? tr("Polish Again") : tr("No Polish"));
    polish_->setVisible(isRaceTied || isPolishSwitchedOff());
    study_->setText(comparison.input && !comparison.input->isPhoto() ? tr("Study This Table")
                                                                     : tr("Study This Photo"));
    study_->setVisible(searches && project.lineup.comparing && runs.size() > 1 && comparison.isFinished() &&
                       project.settings.find<RegionOptions>() == nullptr);
}

} // namespace swarmseg
