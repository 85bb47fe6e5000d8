set positional-arguments

[private]
default:
    @just --list --unsorted

# Build solutions and judge them on their cases
[no-cd, no-exit-message]
test *args:
    @cargo contest test "$@"

# Run a solution on typed input, and save that as a case
[no-cd, no-exit-message]
run *args:
    @cargo contest run "$@"

# Write a solution and its libraries as one file for a judge
[no-cd, no-exit-message]
bundle *args:
    @cargo contest bundle "$@"

# Compare a solution with a plain one on random input, and shrink a failure
[no-cd, no-exit-message]
stress *args:
    @cargo contest stress "$@"

# Show a simulation step by step
[no-cd, no-exit-message]
replay *args:
    @cargo contest replay "$@"

# Make a problem, with its samples and limits where they can be had
[no-cd, no-exit-message]
new *args:
    @cargo contest new "$@"

# Download a problem's samples, or its whole test set
[no-cd, no-exit-message]
fetch *args:
    @cargo contest fetch "$@"

# Make problems from Competitive Companion's requests
[no-cd, no-exit-message]
listen *args:
    @cargo contest listen "$@"

# Bundle a solution, test the bundle and send it to its judge
[no-cd, no-exit-message]
submit *args:
    @cargo contest submit "$@"

# Log in to AOJ
[no-cd, no-exit-message]
login *args:
    @cargo contest login "$@"

# End the session on AOJ and forget it
[no-cd, no-exit-message]
logout *args:
    @cargo contest logout "$@"

# Measure this project beside its peers
bench *parts:
    @cargo bench --quiet --package contest --bench peers -- "$@"

# Bundle and run every example in the docs of itertools and proconio
doc-examples:
    @cargo test --quiet --package contest --test bundle the_whole_set -- --ignored --nocapture
