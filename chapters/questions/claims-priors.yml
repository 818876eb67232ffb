# Claims and lists for chapters 9, 10. docs/exam-questions.md gives the form.

map-to-ml:
  title: A lot of data
  section: 09-dirichlet.ipynb#cell-id=a-weighted-average-mit-2-4
  tests: [weighted-average]
  practice: yes
  claim: With a fixed Dirichlet prior, the gap between the MAP and ML estimates tends to 0 as the rolls accumulate.
  if true:
    - wrong: The prior's exponents, $\beta_j$, shrink as the rolls come in.
      reply: They are fixed. The counts grow.
    - right: The prior's weight, $N/(n+N)$, tends to zero.
      reply: The imaginary rolls are outnumbered.
  if false:
    - wrong: The MAP estimate keeps a fixed share of the prior's mode.
      reply: It keeps a fixed *count*, which is a shrinking share.
    - wrong: A prior that is badly wrong may leave a gap that the rolls do not close.
      reply: >-
        That needs a prior that rules the truth out. A Dirichlet prior adds fixed counts, and the rolls outnumber them.

flat-prior:
  title: A flat prior
  section: 09-dirichlet.ipynb#cell-id=what-the-peak-leaves-out
  tests: [predictive]
  claim: With a flat prior on a coin's bias, the chance of a head on the next toss is the fraction of heads so far.
  if true:
    - wrong: A flat prior adds nothing, so the MAP estimate is that fraction.
      reply: The MAP estimate is. But the next toss averages over the whole posterior.
    - wrong: A posterior's mean and its mode are the same.
      reply: They are for a symmetric one.
  if false:
    - right: The prediction is the posterior's mean, and not its peak.
      reply: After one head, the fraction is 1, and the chance of another is 2/3.
    - wrong: A flat prior favours neither side, so the chance stays at one half.
      reply: It is one half only before the first toss.

order-of-rolls:
  title: Updating in stages
  section: 09-dirichlet.ipynb#cell-id=the-map-estimate-mit-2-3
  tests: [updating]
  claim: >-
    You update a Dirichlet prior on Monday's rolls, and use the result as the prior for Tuesday's. This gives the same
    posterior as one update on all the rolls.
  if true:
    - right: Each update adds its rolls to the exponents, and sums can be taken in stages.
      reply: The exponents end as $\beta_j$ plus both days' counts.
    - wrong: The data replace the prior, so the first update forgets it.
      reply: Its exponents stay in the sum.
  if false:
    - wrong: Monday's rolls are counted twice, in the prior and the data.
      reply: Tuesday's likelihood holds only Tuesday's rolls.
    - wrong: Tuesday's rolls count for more, since they come later.
      reply: The rolls are independent, and their order plays no part.

map-between:
  title: Where the MAP estimate lies
  section: 09-dirichlet.ipynb#cell-id=a-weighted-average-mit-2-4
  tests: [weighted-average]
  claim: >-
    For some counts and some positive exponents, a face's MAP estimate is above both its ML estimate and the prior's
    mode.
  if true:
    - wrong: Two sources that agree on a face reinforce each other.
      reply: They make the peak narrower. They do not move it further.
    - wrong: Adding pseudo-counts makes the top of the fraction larger.
      reply: It makes the bottom larger too.
  if false:
    - wrong: It is the midpoint of the two, as prior and data count equally.
      reply: They count equally only when there are as many imaginary rolls as real ones.
    - right: It is an average of the two, with positive weights.
      reply: The ML estimate $3/4$ from four rolls, and the mode $1/2$ from two imaginary rolls, give $4/6$.

prior-density-above-one:
  title: A tall prior
  section: 09-dirichlet.ipynb#cell-id=a-prior-is-a-cloud-of-points
  tests: [density]
  claim: A prior density for a coin's bias can take values above 1.
  if true:
    - wrong: A prior is a belief, so its total can be more than 1.
      reply: Its total is 1, like that of any distribution. That is what its normalising constant is for.
    - right: The limit of 1 is on the area under the curve, and not on its height.
      reply: The density $6\theta(1-\theta)$ reaches 1.5.
  if false:
    - wrong: It is the probability of that bias, which is at most 1.
      reply: Any exact bias has probability 0. A density is probability for each unit of width.
    - wrong: The bias lies between 0 and 1, so its density does too.
      reply: A narrow peak must be tall, to have an area of 1.

double-exponents:
  title: Doubling a prior's exponents
  section: 09-dirichlet.ipynb#cell-id=the-priors-mode-mit-2-2
  tests: [prior-mode, weighted-average]
  select: >-
    A prior is proportional to $\prod_j\theta_j^{\beta_j}$, with positive exponents. The MAP estimate gives the weight
    $\lambda$ to the prior's mode, and $1-\lambda$ to the ML estimate. You double all the exponents, and keep the same
    rolls. What happens?
  choices:
    - right: The prior's mode stays where it is.
      reply: It is $\beta_j/N$, where $N$ is the sum of the exponents, and both double.
    - right: The prior becomes narrower.
      reply: The density is squared, which sharpens its peak.
    - right: The weight $\lambda$ rises.
      reply: With $n$ rolls, and exponents that summed to $N$, it goes from $N/(n+N)$ to $2N/(n+2N)$.
    - wrong: The weight $\lambda$ doubles.
      reply: It is $N/(n+N)$, for $n$ rolls and exponents that sum to $N$. So its denominator grows too.

coin-estimates:
  title: Three heads
  section: 09-dirichlet.ipynb#cell-id=what-the-peak-leaves-out
  tests: [map-estimate, predictive]
  select: >-
    A coin shows 3 heads in 3 tosses. The prior for its chance of heads is proportional to $\theta(1-\theta)$. Which of
    these are true?
  choices:
    - right: The ML estimate is 1.
      reply: It ignores the prior.
    - right: The MAP estimate is 4/5.
      reply: The posterior is proportional to $\theta^4(1-\theta)$.
    - right: Averaged over the posterior, the chance of a head next is 5/7.
      reply: That is the posterior's mean, which counts one more head and one more tail than its mode does.
    - right: The posterior density is zero at the ML estimate.
      reply: The prior is zero at 1, and so the posterior is too.

other-convention:
  title: Two ways to write a prior
  section: 09-dirichlet.ipynb#cell-id=mind-the-exponent
  tests: [map-estimate, prior-mode, laplace-smoothing]
  select: >-
    Another book writes its prior as $\prod_j\theta_j^{\alpha_j-1}$, and takes every $\alpha_j=2$, for a die with $M$
    faces. Which of these are true?
  choices:
    - wrong: Its MAP estimate is $(n_j+2)/(n+2M)$.
      reply: That is its posterior's mean.
    - wrong: Its prior is flat.
      reply: That needs every $\alpha_j=1$.
    - right: Its MAP estimate is $(n_j+1)/(n+M)$.
      reply: Its exponents are all 1, so this is Laplace smoothing.
    - right: Its prior's mode is the fair die.
      reply: All the exponents are equal, and positive.

word-order:
  title: Shuffling a message
  section: 10-text.ipynb#cell-id=multinomial-naive-bayes
  tests: [bag-of-words]
  practice: yes
  claim: Shuffling the words of a message can change the class that multinomial naive Bayes gives it.
  if true:
    - wrong: Early words can shift the prior for the words that follow.
      reply: Each word multiplies in the same factor, wherever it stands.
    - wrong: Neighbouring words are strongly linked in real text.
      reply: They are, but this model does not know it.
  if false:
    - wrong: It notes only whether each word is present or absent.
      reply: That is the Bernoulli model. This one counts.
    - right: The score is built from the words' counts.
      reply: >-
        "Dog bites man" and "man bites dog" get the same score.

repeat-message:
  title: Saying it twice
  section: 10-text.ipynb#cell-id=multinomial-naive-bayes
  tests: [message-log-odds]
  claim: >-
    The classes have equal priors, and every weight is finite. If a message is written out twice, multinomial naive
    Bayes keeps its class, and becomes surer of it.
  if true:
    - right: The log-odds is doubled, and so keeps its sign.
      reply: It treats the copy as fresh evidence, which is one reason that it is overconfident.
    - wrong: Each class's probability for the message is doubled.
      reply: Each is squared.
  if false:
    - wrong: The words' frequencies are the same, so nothing changes.
      reply: The score uses the counts.
    - wrong: Both probabilities shrink, so it may become less sure.
      reply: Both shrink, but it is their ratio that matters.

smoothing-always-helps:
  title: Does smoothing help?
  section: 10-text.ipynb#cell-id=the-curve-mit-2-5
  tests: [effect-of-smoothing]
  claim: Some smoothing always gives fewer test mistakes than none.
  if true:
    - wrong: It removes the infinite weights, which are what cause the mistakes.
      reply: It removes them, but some of those vetoes were right.
    - wrong: It lowers the variance, and leaves the bias as it was.
      reply: It pulls each estimate towards the prior, which is a bias.
  if false:
    - right: It also softens the zero counts that were true signs of a class.
      reply: >-
        A word that one class never used can be good evidence for the other. Trained on all of the book's messages, no
        amount of smoothing that we tried beats none.
    - wrong: It shrinks the weights by a common factor, so the decisions stay the same.
      reply: It changes the weights of rare words far more.

full-smoothing:
  title: All prior
  section: 10-text.ipynb#cell-id=smoothing-removes-the-zero
  tests: [smoothing]
  claim: >-
    Both classes are smoothed towards the same prior, which gives every word some probability. When the prior has the
    whole weight, $\lambda=1$, the words of a message have no effect on its class.
  if true:
    - wrong: Each of the $M$ words then has the probability $1/M$.
      reply: That is so only if the prior is uniform.
    - right: The two classes then have the same word probabilities.
      reply: Every weight is $\log1=0$, and only the class priors are left.
  if false:
    - wrong: Common words can still count for more than rare ones do.
      reply: They are equally common in both classes.
    - wrong: The prior was built from the words, so it still tells them apart.
      reply: It pools the classes, and so knows nothing of the labels.

logistic-same-weights:
  title: Two linear classifiers
  section: 10-text.ipynb#cell-id=naive-bayes-beside-logistic-regression
  tests: [generative, linear-in-counts, linear-log-odds]
  claim: >-
    Multinomial naive Bayes and logistic regression are both linear in the counts. Given the same training set, they
    usually learn different weights.
  if true:
    - wrong: Their weights point the same way, but differ by a positive factor.
      reply: >-
        Add a second word that always comes with one of the words. Logistic regression shares one weight between the
        two, and naive Bayes does not. So no one factor links them.
    - right: One fits the words given the class, and the other the reverse.
      reply: >-
        Logistic regression fits the class given the words. If two words always come together, it shares one weight
        between them, while naive Bayes counts their evidence twice.
  if false:
    - wrong: Both choose their weights by maximum likelihood.
      reply: They maximise different likelihoods.
    - wrong: The best linear boundary is unique, so both find it.
      reply: They have different ideas of what is best.

zero-counts:
  title: Words with a zero count
  section: 10-text.ipynb#cell-id=four-messages-and-four-words
  tests: [zero-count]
  select: >-
    There is no smoothing. In training, *puck* occurred only in class 1, and *bat* only in class 2. Every other word
    occurred in both. Which of these are true?
  choices:
    - right: A message with *puck* and no *bat* goes to class 1, whatever else it says.
      reply: Class 2 gives it the probability 0.
    - wrong: A message with *puck* twice and *bat* once goes to class 1.
      reply: Both classes give it the probability 0.
    - wrong: A message with neither word has an infinite log-odds.
      reply: A word that is absent adds no factor, and every other word has a finite weight.
    - wrong: The weight of *puck* depends on how often it occurred.
      reply: It is infinite after one occurrence or a hundred.

laplace-effects:
  title: Adding one
  section: 10-text.ipynb#cell-id=laplace-smoothing
  tests: [laplace-smoothing]
  select: >-
    A class has 90 words of training text, and the vocabulary has 10 words. You apply Laplace smoothing. Which of these
    are true?
  choices:
    - right: A word that was never seen gets 0.01.
      reply: It is $1/(90+10)$.
    - wrong: A word that was seen 81 times gains probability.
      reply: >-
        It falls from $81/90$ to $82/100$. The probabilities must still sum to 1, so common words pay for rare ones.
    - right: A word that was seen 9 times keeps its probability.
      reply: Both $9/90$ and $10/100$ are one tenth.
    - right: It is the same as giving the uniform distribution the weight $\lambda=0.1$.
      reply: Ten of the hundred words are imaginary.

choosing-lambda:
  title: Choosing the weight
  section: 10-text.ipynb#cell-id=choosing-the-weight-by-cross-validation-mit-2-6
  tests: [honest-choice]
  select: >-
    A naive Bayes text classifier smooths its word probabilities by giving the weight $\lambda$ to a prior. You will
    choose $\lambda$, and then report the classifier's error on the test set. Which ways of choosing keep that report
    honest, and can tell when smoothing is needed?
  choices:
    - wrong: The highest likelihood of the training set
      reply: That is always $\lambda=0$, which is the ML estimate.
    - wrong: The lowest error on the test set, which the fit did not see
      reply: The report would flatter, since the choice was made on it.
    - right: The lowest error in cross-validation on the whole training set
      reply: Held-out messages meet the zero counts, as new ones will.
    - right: The lowest error on a held-out part of the training set
      reply: That is a validation set.
